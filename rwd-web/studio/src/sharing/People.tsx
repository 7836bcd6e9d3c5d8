import "./sharing.css";
import { Crown, Mail, Send, UserMinus, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/http";
import type { Sharing } from "../api/messages";
import { addressOf } from "../app/route";
import { notifications } from "../state/account";
import { useRemote } from "../state/remote";
import { useShow } from "../state/show";
import { t } from "../text";
import { Avatar } from "../ui/Avatar";
import { FailureNote, useAction } from "../ui/action";
import { CopyField } from "../ui/CopyField";
import { FormDialog } from "../ui/Dialog";
import { Select, Switch } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { Awaited } from "../ui/States";
import { Invite } from "./Invite";
import { type GivenRole, ROLES } from "./roles";
import { words } from "./words";

/** Does something to the show's people, then reads them afresh. */
type Change = (work: () => Promise<unknown>) => Promise<boolean>;

async function readPeople(show: string) {
  const people = await api("GET /api/shows/{show}/people", { show });
  const { invite, role } = people.you;
  const [invited, asked, offered] = await Promise.all([
    invite ? api("GET /api/shows/{show}/invitations", { show }) : undefined,
    invite ? api("GET /api/shows/{show}/requests", { show }) : undefined,
    role === "owner" || role === "editor" ? api("GET /api/shows/{show}/transfer", { show }) : undefined,
  ]);
  return { ...people, invitations: invited?.invitations ?? [], requests: asked?.requests ?? [], offer: offered?.offer };
}

/** Who is in the show and, for those who may, the ways to change that. */
export function People() {
  const { id: show } = useShow();
  const remote = useRemote(() => readPeople(show));
  // Requests and acceptances arrive as notifications.
  useEffect(() => notifications.known.subscribe(remote.refresh), [remote]);
  const { failure, run } = useAction();
  const change: Change = (work) => run(() => work().finally(remote.refresh));

  const known = remote.known.value;
  if (!known) return <Awaited remote={remote} words={words} />;
  const { people, you, invitations, requests, offer, editorsCanInvite } = known;
  return (
    <div class="stack people">
      {you.invite && <Invite onSent={remote.refresh} />}
      {offer && <Offer offer={offer} change={change} />}
      <FailureNote failure={failure} />
      {requests.length > 0 && (
        <section>
          <h3>{words.requests}</h3>
          <ul class="ruled">
            {requests.map((request) => (
              <Request key={request.id} request={request} change={change} />
            ))}
          </ul>
        </section>
      )}
      <section>
        <h3>{words.members}</h3>
        <ul class="ruled">
          {people.map((member) => (
            <Member key={member.id} member={member} you={you} change={change} onChanged={remote.refresh} />
          ))}
        </ul>
      </section>
      {invitations.length > 0 && (
        <section>
          <h3>{words.invitations}</h3>
          <ul class="ruled">
            {invitations.map((invitation) => (
              <Invitation key={invitation.id} invitation={invitation} you={you} change={change} />
            ))}
          </ul>
        </section>
      )}
      {you.manage && (
        <Switch
          label={words.editorsInvite}
          hint={words.editorsInviteHint}
          value={editorsCanInvite}
          onChange={(editorsCanInvite) =>
            change(() => api("PATCH /api/shows/{show}/sharing", { show, editorsCanInvite }))
          }
        />
      )}
      <Link />
    </div>
  );
}

function Offer({ offer: { to }, change }: { offer: Sharing.Offer; change: Change }) {
  const { id: show, userId } = useShow();
  const action = (label: string, work: () => Promise<unknown>) => (
    <button type="button" class="button" onClick={() => change(work)}>
      {label}
    </button>
  );
  return (
    <div class="offer">
      <Crown />
      <p class="words">{to.id === userId ? words.offeredToYou : words.offered(to.name)}</p>
      {to.id !== userId && action(words.withdraw, () => api("DELETE /api/shows/{show}/transfer", { show }))}
      {to.id === userId && action(t.common.decline, () => api("POST /api/shows/{show}/transfer/decline", { show }))}
      {to.id === userId && action(t.common.accept, () => api("POST /api/shows/{show}/transfer/accept", { show }))}
    </div>
  );
}

function Request({ request: { id, person, note }, change }: { request: Sharing.AccessRequest; change: Change }) {
  const { id: show } = useShow();
  const [role, setRole] = useState<GivenRole>("reviewer");
  return (
    <li>
      <Avatar person={person} />
      <div class="words">
        <strong class="one-line">{person.name}</strong>
        <p class="soft one-line">{person.email}</p>
        {note && <q>{note}</q>}
      </div>
      <div class="actions">
        <Select label={words.roleOf(person.name)} bare options={ROLES} value={role} onChange={setRole} />
        <button
          type="button"
          class="button"
          onClick={() => change(() => api("POST /api/shows/{show}/requests/{id}/approve", { show, id, role }))}
        >
          {words.letIn}
        </button>
        <IconButton
          icon={X}
          label={t.common.decline}
          onClick={() => change(() => api("POST /api/shows/{show}/requests/{id}/decline", { show, id }))}
        />
      </div>
    </li>
  );
}

interface MemberProps {
  member: Sharing.Member;
  you: Sharing.Rights;
  change: Change;
  onChanged: () => Promise<void>;
}

function Member({ member, you, change, onChanged }: MemberProps) {
  const { id: show, userId } = useShow();
  const [asking, setAsking] = useState<"remove" | "offer">();
  const { id: person, name, email, role } = member;
  const onClose = () => setAsking(undefined);
  return (
    <li>
      <Avatar person={member} />
      <div class="words">
        <strong class="one-line">{person === userId ? `${name} (${words.you})` : name}</strong>
        {email && <p class="soft one-line">{email}</p>}
      </div>
      {you.manage && role !== "owner" && person !== userId ? (
        <div class="actions">
          <Select
            label={words.roleOf(name)}
            bare
            options={ROLES}
            value={role}
            onChange={(role) => change(() => api("PATCH /api/shows/{show}/people/{person}", { show, person, role }))}
          />
          <Menu
            label={t.common.moreFor(name)}
            items={[
              you.role === "owner" &&
                role === "editor" && { icon: Crown, label: words.offer, choose: () => setAsking("offer") },
              { icon: UserMinus, label: words.remove, danger: true, choose: () => setAsking("remove") },
            ]}
          />
        </div>
      ) : (
        <span class="soft">{t.roles[role]}</span>
      )}
      {asking === "remove" && (
        <FormDialog
          title={words.removeTitle(name)}
          advice={words.removeAdvice}
          verb={words.removeVerb}
          danger
          submit={() => api("DELETE /api/shows/{show}/people/{person}", { show, person }).then(onChanged)}
          onClose={onClose}
        />
      )}
      {asking === "offer" && (
        <FormDialog
          title={words.offerTitle(name)}
          advice={words.offerAdvice}
          verb={words.offer}
          submit={() => api("POST /api/shows/{show}/transfer", { show, to: person }).then(onChanged)}
          onClose={onClose}
        />
      )}
    </li>
  );
}

function Invitation({
  invitation,
  you,
  change,
}: {
  invitation: Sharing.Invitation;
  you: Sharing.Rights;
  change: Change;
}) {
  const { id: show, userId } = useShow();
  const { id, email, role, state, by } = invitation;
  const [isResent, setResent] = useState(false);
  const isTheirs = you.manage || by.id === userId;
  const resend = () =>
    change(() => api("POST /api/shows/{show}/invitations/{id}/resend", { show, id })).then(setResent);
  const revoke = () => change(() => api("DELETE /api/shows/{show}/invitations/{id}", { show, id }));
  return (
    <li>
      <Mail class="invited soft" />
      <div class="words">
        <strong class="one-line">{email}</strong>
        <p class="soft">{`${t.roles[role]} · ${isResent ? words.resent : words.states[state]}`}</p>
      </div>
      <Menu
        label={t.common.moreFor(email)}
        items={[
          isTheirs && { icon: Send, label: words.resend, choose: resend },
          isTheirs && { icon: X, label: words.revoke, danger: true, choose: revoke },
        ]}
      />
    </li>
  );
}

/** The address in the browser's bar names one's own show without its owner, so it would not do for anyone else. */
function Link() {
  const { id, userId } = useShow();
  const link = new URL(addressOf({ id: id.includes("~") ? id : `${userId}~${id}` }, "show"), location.href).href;
  return <CopyField label={words.link} hint={words.linkHint} value={link} />;
}
