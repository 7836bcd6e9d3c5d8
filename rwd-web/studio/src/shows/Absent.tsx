// What stands in for a show when there is none to open.

import { Clapperboard, Lock, MailCheck } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/http";
import { useTitle } from "../app/route";
import { InvitationAnswer } from "../notifications/InvitationAnswer";
import { invitations, notifications, ownName, shows } from "../state/account";
import { reopen } from "../state/workspace";
import { t } from "../text";
import { FailureNote, useAction } from "../ui/action";
import { TextField } from "../ui/fields";
import { Empty } from "../ui/States";
import { askForNewShow } from "./NewShow";

/** For someone who was given no demo show, or has deleted their last. */
export function NoShow() {
  useTitle(t.noShow.title);
  return (
    <Empty icon={Clapperboard} title={t.noShow.title} advice={t.noShow.advice} isPage>
      <button type="button" class="button primary" onClick={askForNewShow}>
        {t.shows.make}
      </button>
    </Empty>
  );
}

/** For a link to a show that the person is not in, or is in no longer. */
export function ShutOut({ name, why }: { name: string; why?: string }) {
  useTitle(t.shutOut.title);
  const [note, setNote] = useState("");
  const [hasAsked, setAsked] = useState(false);
  const { busy, failure, run } = useAction();
  const invitation = invitations.known.value?.find(({ show }) => show.key === name);

  // Being let in comes as a notification.
  useEffect(() => {
    const look = async () => {
      await shows.refresh();
      if (shows.known.value?.some(({ id }) => id === name)) reopen();
    };
    return notifications.known.subscribe(look);
  }, [name]);

  const ask = async (event: SubmitEvent) => {
    event.preventDefault();
    setAsked(await run(() => api("POST /api/shows/{show}/requests", { show: name, note })));
  };

  const home = (
    <a class="button" href="#/">
      {t.shutOut.home}
    </a>
  );
  if (invitation) {
    const words = t.notifications.says.invitation(invitation.by.name, invitation.show.title);
    return (
      <Empty icon={MailCheck} title={words} advice={invitation.note} isPage>
        <InvitationAnswer id={invitation.id} />
      </Empty>
    );
  }
  if (hasAsked) {
    return (
      <Empty icon={MailCheck} title={t.shutOut.asked} advice={t.shutOut.askedAdvice} isPage>
        {home}
      </Empty>
    );
  }
  if (why || !ownName(name).includes("~")) {
    return (
      <Empty
        icon={Lock}
        title={why ? t.shutOut.ended : t.shutOut.unknown}
        advice={why ?? t.shutOut.unknownAdvice}
        isPage
      >
        {home}
      </Empty>
    );
  }
  return (
    <Empty icon={Lock} title={t.shutOut.title} advice={t.shutOut.advice} isPage>
      <form class="stack ask-for-access" onSubmit={ask}>
        <TextField label={t.shutOut.note} value={note} rows={2} onChange={setNote} />
        <FailureNote failure={failure} />
        <div class="actions">
          {home}
          <button type="submit" class="button primary" disabled={busy}>
            {t.shutOut.ask}
          </button>
        </div>
      </form>
    </Empty>
  );
}
