import { Sparkles } from "lucide-preact";
import { Empty } from "../../ui/States";
import { connect } from "../doors";
import { names } from "../names";
import { useKey } from "./keys";
import { words } from "./words";

/** Stands where a feature would, for someone whose Claude is not connected. */
export function Unconnected({ title, advice }: { title: string; advice: string }) {
  const state = useKey("claude").known.value;
  if (state && !state.available)
    return <Empty icon={Sparkles} title={words.unavailable(words.claude.name)} advice={state.problem ?? undefined} />;
  return (
    <Empty icon={Sparkles} title={title} advice={advice}>
      <button type="button" class="button primary" onClick={() => connect("claude")}>
        {names.connect.claude}
      </button>
    </Empty>
  );
}
