import "./chat.css";
import { ArrowUp, Brain, KeyRound, Sparkles, Square, SquarePen, Wallet, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { MAX_CHAT_CHARS } from "../../api/messages";
import { addressOf, go, route } from "../../app/route";
import { BridgeWarning } from "../../connections/BridgeState";
import { Manuscript } from "../../script/manuscript";
import { useShow } from "../../state/show";
import { t } from "../../text";
import { useAction } from "../../ui/action";
import { FormDialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";
import { isNarrow } from "../../ui/narrow";
import { Awaited, Empty, Spinner } from "../../ui/States";
import { toastFailure } from "../../ui/Toasts";
import { connect } from "../doors";
import { Failure } from "../Failure";
import { useFollowing } from "../following";
import { Unconnected } from "../keys/Unconnected";
import { dollars } from "../money";
import { names } from "../names";
import { words as shared } from "../words";
import { Chat } from "./chat";
import { ChatEntry } from "./Entries";
import { Proposals } from "./Proposals";
import { words } from "./words";

type Send = (text: string) => Promise<boolean>;

const episodeInView = () => (route.value.section === "script" ? route.value.what : undefined);

export function ChatPanel({ takesFocus, onClose }: { takesFocus: boolean; onClose: () => void }) {
  const show = useShow();
  const chat = Chat.of(show);
  const panel = useRef<HTMLDivElement>(null);
  const { busy, failure, run } = useAction();
  const isConnected = show.may("chat.send");

  useEffect(() => {
    // On a phone the panel hides the page that a link leads to.
    const makeWay = () => isNarrow.peek() && onClose();
    const onKeyDown = ({ key, defaultPrevented, isComposing }: KeyboardEvent) => {
      if (key === "Escape" && !defaultPrevented && !isComposing && !document.querySelector(":modal")) onClose();
    };
    panel.current?.addEventListener("keydown", onKeyDown);
    addEventListener("hashchange", makeWay);
    return () => removeEventListener("hashchange", makeWay);
  }, [onClose]);

  useEffect(() => {
    if (takesFocus) panel.current?.querySelector<HTMLElement>(isConnected ? "textarea" : ".state .button")?.focus();
  }, [takesFocus, isConnected]);

  const send: Send = async (text) => {
    if (busy || chat.isBusy) return false;
    const episode = episodeInView();
    return run(async () => {
      // The showrunner reads the stored script.
      if (episode) await Manuscript.of(show, episode).sync();
      await show.connection.call("chat.send", { text, episode });
    });
  };

  return (
    <div ref={panel} class="chat">
      <Head chat={chat} onClose={onClose} />
      {isConnected ? (
        <Log chat={chat} send={send} />
      ) : (
        <Unconnected title={words.unconnected} advice={words.unconnectedAdvice} />
      )}
      <div class="chat-foot">
        <Proposals chat={chat} />
        <Failure failure={failure} />
        {show.hello.capabilities.includes("plan-chat") && <BridgeWarning />}
        {isConnected && <Composer chat={chat} send={send} />}
      </div>
    </div>
  );
}

function Head({ chat, onClose }: { chat: Chat; onClose: () => void }) {
  const { show } = chat;
  const [isClearing, setClearing] = useState(false);
  const isEmpty = !chat.transcript.known.value?.entries.length;
  return (
    <div class="chat-head">
      <h2>{names.showrunner}</h2>
      {show.may("chat.clear") && (
        <IconButton
          icon={SquarePen}
          label={words.newChat}
          disabled={isEmpty || chat.isBusy}
          onClick={() => setClearing(true)}
        />
      )}
      <Menu
        label={words.more}
        items={[
          { icon: Brain, label: words.memory, choose: () => go(addressOf(show, "settings", "memory")) },
          { icon: Wallet, label: words.budget, choose: () => go(addressOf(show, "settings", "budget")) },
          { icon: KeyRound, label: words.key, choose: () => connect("claude") },
        ]}
      />
      <IconButton icon={X} label={t.common.close} onClick={onClose} />
      {isClearing && (
        <FormDialog
          title={words.newChat}
          advice={words.newChatAdvice}
          verb={words.newChat}
          submit={() => chat.clear()}
          onClose={() => setClearing(false)}
        />
      )}
    </div>
  );
}

function Log({ chat, send }: { chat: Chat; send: Send }) {
  const entries = chat.transcript.known.value?.entries;
  if (!entries) return <Awaited remote={chat.transcript} words={words} />;
  if (entries.length > 0) return <Conversation chat={chat} send={send} />;
  return (
    <Empty icon={Sparkles} title={words.empty} advice={words.emptyAdvice}>
      <ul class="chat-suggestions">
        {(episodeInView() ? words.episodeSuggestions : words.suggestions).map((suggestion) => (
          <li key={suggestion}>
            <button type="button" class="row" onClick={() => send(suggestion)}>
              {suggestion}
            </button>
          </li>
        ))}
      </ul>
    </Empty>
  );
}

function Conversation({ chat, send }: { chat: Chat; send: Send }) {
  const following = useFollowing<HTMLDivElement>();
  const [entries, cost] = [chat.transcript.known.value?.entries ?? [], chat.cost.value];
  const asked = entries.findLast((entry) => entry.kind === "you");
  const retry = () => asked && send(asked.text);
  // biome-ignore lint/correctness/useExhaustiveDependencies: asking brings back a reader who had scrolled away.
  useEffect(() => following.ref.current?.scrollTo(0, following.ref.current.scrollHeight), [asked?.text]);
  return (
    <div {...following} class="chat-log" role="log" aria-label={words.log} aria-busy={chat.isBusy}>
      <div>
        {entries.map((entry, at) => (
          <ChatEntry key={at} entry={entry} retry={at === entries.length - 1 ? retry : undefined} />
        ))}
        {chat.isBusy && (
          <p class="chat-step">
            <Spinner />
            {words.working}
          </p>
        )}
        {cost !== undefined && cost > 0 && <p class="chat-step">{shared.cost(dollars(cost))}</p>}
      </div>
    </div>
  );
}

/** Enter sends, and Shift+Enter breaks the line. */
function Composer({ chat, send }: { chat: Chat; send: Send }) {
  const { show, draft } = chat;
  const episode = episodeInView();
  const submit = async (event: Event) => {
    event.preventDefault();
    const text = draft.value;
    if (text.trim() && (await send(text.trim())) && draft.value === text) draft.value = "";
  };
  const stop = () => show.connection.call("chat.stop", {}).catch(toastFailure);
  return (
    <form class="chat-composer" onSubmit={submit}>
      <textarea
        aria-label={words.message}
        placeholder={words.placeholder}
        rows={2}
        maxLength={MAX_CHAT_CHARS}
        value={draft.value}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
        onInput={({ currentTarget }) => {
          draft.value = currentTarget.value;
        }}
      />
      <p class="soft one-line claude-small">{episode && words.about(show.titleOf(episode))}</p>
      {chat.isBusy ? (
        <button type="button" class="button" onClick={stop}>
          <Square />
          {shared.stop}
        </button>
      ) : (
        <button type="submit" class="button primary" aria-label={words.send} disabled={!draft.value.trim()}>
          <ArrowUp />
        </button>
      )}
    </form>
  );
}
