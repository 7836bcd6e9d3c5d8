// The ways in to Claude and to cloud voices. What is behind each is fetched when it is first opened.

import "./doors.css";
import { signal } from "@preact/signals";
import { Sparkles } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useCommands } from "../app/commands";
import { type Show, useShow } from "../state/show";
import { remembered } from "../state/stored";
import { Dialog, useModal } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { isNarrow } from "../ui/narrow";
import { onDemand } from "../ui/onDemand";
import { names } from "./names";

export type Vendor = keyof typeof names.connect;

const CHAT_KEYS = "Mod+.";

const Connect = onDemand(async () => (await import("./keys/Connect")).Connect);
const ChatPanel = onDemand(async () => (await import("./chat/ChatPanel")).ChatPanel);
const WriteEpisode = onDemand(async () => (await import("./writing/WriteEpisode")).WriteEpisode);

const connecting = signal<Vendor>();
const isChatOpen = remembered("showrunner", false);
/** What had the focus when the chat was opened. Unset if it was already open when the page loaded. */
let chatOpener: Element | null = null;

/** Whether the person's role allows it, with a key or without. */
export const mayUseClaude = (show: Show) => show.may("proposals.list");

export function connect(vendor: Vendor): void {
  connecting.value = vendor;
}

export function ConnectDialog() {
  const vendor = connecting.value;
  if (!vendor) return null;
  const close = () => {
    connecting.value = undefined;
  };
  return (
    <Dialog title={names.connect[vendor]} firm onClose={close}>
      <Connect vendor={vendor} onDone={close} />
    </Dialog>
  );
}

function openChat(): void {
  chatOpener = document.activeElement;
  isChatOpen.value = true;
}

function closeChat(): void {
  isChatOpen.value = false;
  if (chatOpener instanceof HTMLElement) chatOpener.focus();
}

export function ChatButton() {
  const isAllowed = mayUseClaude(useShow());
  const [label, toggle] = [names.showrunner, isChatOpen.value ? closeChat : openChat];
  useCommands(() => [isAllowed && { label, hint: names.showrunnerHint, icon: Sparkles, keys: CHAT_KEYS, run: toggle }]);
  if (!isAllowed) return null;
  return <IconButton icon={Sparkles} label={label} keys={CHAT_KEYS} pressed={isChatOpen.value} onClick={toggle} />;
}

/** Beside the page or, on a phone, over it. */
export function ChatSide() {
  const show = useShow();
  if (!isChatOpen.value || !mayUseClaude(show)) return null;
  const panel = <ChatPanel key={show.id} takesFocus={chatOpener !== null} onClose={closeChat} />;
  if (isNarrow.value) return <ChatSheet>{panel}</ChatSheet>;
  return (
    <aside class="chat-side" aria-label={names.showrunner}>
      {panel}
    </aside>
  );
}

function ChatSheet({ children }: { children: ComponentChildren }) {
  const { props } = useModal(closeChat, { firm: true });
  return (
    <dialog {...props} class="chat-side" aria-label={names.showrunner}>
      {children}
    </dialog>
  );
}

export function WriteEpisodeButton() {
  const isAllowed = mayUseClaude(useShow());
  const [isOpen, setOpen] = useState(false);
  useCommands(() => [isAllowed && { label: names.write, icon: Sparkles, keys: "W", run: () => setOpen(true) }]);
  if (!isAllowed) return null;
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Sparkles />
        {names.write}
      </button>
      {isOpen && (
        <Dialog title={names.write} size="medium" firm onClose={() => setOpen(false)}>
          <WriteEpisode onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}
