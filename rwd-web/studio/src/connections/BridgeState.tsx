import { Plug, Unplug } from "lucide-preact";
import { addressOf } from "../app/route";
import { ANY_SHOW } from "../state/workspace";
import { moment } from "../text/format";
import { type Mcp, useMcp } from "./mcp";
import { words } from "./words";

export function BridgeState({ bridge: { online, since, claudeCode } }: { bridge: Mcp["bridge"] }) {
  return (
    <p class={online ? "with-icon success" : "with-icon soft"} role="status">
      {online ? <Plug /> : <Unplug />}
      {online && since ? words.online(claudeCode ?? "", moment(since)) : words.offline}
    </p>
  );
}

/** For a chat that runs on the person's plan, while there is nothing to run it. */
export function BridgeWarning() {
  const bridge = useMcp().known.value?.bridge;
  if (!bridge || bridge.online) return null;
  return (
    <p class="note warning" role="status">
      {words.offline}{" "}
      <a class="link" href={addressOf(ANY_SHOW, "account", "connections")}>
        {words.setUp}
      </a>
    </p>
  );
}
