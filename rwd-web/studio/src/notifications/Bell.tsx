import "./notifications.css";
import { Bell as BellIcon, Film, Settings } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { api } from "../api/http";
import type { Notifications } from "../api/messages";
import { useCommands } from "../app/commands";
import { addressOf } from "../app/route";
import { invitations, notifications, ownName } from "../state/account";
import { ANY_SHOW } from "../state/workspace";
import { t } from "../text";
import { ago } from "../text/format";
import { Avatar } from "../ui/Avatar";
import { Popover } from "../ui/Popover";
import { Awaited, Empty } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import { InvitationAnswer } from "./InvitationAnswer";

type Notice = Notifications.Notification;

export function Bell() {
  const unread = notifications.known.value?.unread ?? 0;
  useCommands(
    () => [
      {
        label: t.notifications.title,
        icon: BellIcon,
        run: () => document.querySelector<HTMLElement>(".bell")?.click(),
      },
    ],
    "anywhere",
  );
  const face = (
    <>
      <BellIcon />
      {unread > 0 && <span class="count">{unread > 9 ? "9+" : unread}</span>}
    </>
  );
  return (
    <Popover label={t.notifications.label(unread)} class="button quiet bell" face={face}>
      {(close) => <Notices close={close} />}
    </Popover>
  );
}

function markRead(which: { ids: number[] } | { all: true }): void {
  api("POST /api/notifications/read", which).then(notifications.refresh, toastFailure);
}

function Notices({ close }: { close: () => void }) {
  useEffect(() => void Promise.all([notifications.refresh(), invitations.refresh()]), []);
  const known = notifications.known.value;
  // One sent before the account existed has no notification.
  const waiting = invitations.known.value ?? [];
  const notices = known?.notifications.filter(({ subject }) => !waiting.some(({ id }) => id === subject));
  return (
    <div class="notices">
      <div class="notices-head">
        <h2>{t.notifications.title}</h2>
        {known && known.unread > 0 && (
          <button type="button" class="button quiet" onClick={() => markRead({ all: true })}>
            {t.notifications.markAll}
          </button>
        )}
        <a
          class="button quiet"
          href={addressOf(ANY_SHOW, "account", "notifications")}
          title={t.notifications.settings}
          onClick={close}
        >
          <Settings />
        </a>
      </div>
      {!notices && <Awaited remote={notifications} words={t.notifications} />}
      {notices?.length === 0 && waiting.length === 0 && (
        <Empty icon={BellIcon} title={t.notifications.none} advice={t.notifications.noneAdvice} />
      )}
      <ul>
        {waiting.map(({ id, by, show, role, note }) => {
          const onAccepted = () => {
            markRead({
              ids: known?.notifications.filter(({ subject }) => subject === id).map((notice) => notice.id) ?? [],
            });
            close();
          };
          return (
            <li key={id} class="notice">
              <Avatar person={by} />
              <div class="words">
                {t.notifications.says.invitation(by.name, show.title)}
                {note && <q>{note}</q>}
                <p class="soft">{t.roles[role]}</p>
                <InvitationAnswer id={id} onAccepted={onAccepted} />
              </div>
            </li>
          );
        })}
        {notices?.map((notice) => (
          <li key={notice.id}>
            <NoticeRow notice={notice} close={close} />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Where it leads, if anywhere. */
function placeOf({ kind, show: { key }, episode, subject }: Notice): string | undefined {
  const show = { id: ownName(key) };
  switch (kind) {
    case "comment":
    case "mention":
      return addressOf(show, "script", episode ?? undefined, subject ?? undefined);
    case "render_finished":
      return addressOf(show, "watch", subject ?? undefined);
    case "access_request":
    case "invitation_accepted":
    case "ownership_offer":
      return addressOf(show, "settings", "people");
    case "access_granted":
    case "ownership_accepted":
    case "role_changed":
      return addressOf(show, "show");
    case "invitation":
    case "removed":
    case "show_deleted":
      return undefined;
  }
}

function NoticeRow({ notice, close }: { notice: Notice; close: () => void }) {
  const { id, kind, by, show, role, read, createdAt } = notice;
  const [place, quote] = [placeOf(notice), notice.text ?? notice.note];
  const follow = () => {
    if (!read) markRead({ ids: [id] });
    if (place) close();
  };
  const content = (
    <>
      {by && kind !== "render_finished" ? <Avatar person={by} /> : <Film class="soft" />}
      <span class="words">
        {t.notifications.says[kind](by?.name ?? t.notifications.someone, show.title)}
        {quote && <q>{quote}</q>}
        <small class="soft">{[role && t.roles[role], ago(createdAt)].filter(Boolean).join(" · ")}</small>
      </span>
      {!read && <span class="unread" role="img" aria-label={t.notifications.unread} />}
    </>
  );
  return place ? (
    <a class="row notice" href={place} onClick={follow}>
      {content}
    </a>
  ) : (
    <button type="button" class="row notice" onClick={follow}>
      {content}
    </button>
  );
}
