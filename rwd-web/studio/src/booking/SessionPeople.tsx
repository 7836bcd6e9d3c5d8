import { Download } from "lucide-preact";
import { at, desk } from "../api/http";
import type { Sessions } from "../api/messages";
import { useRemote } from "../state/remote";
import { Awaited } from "../ui/States";
import type { Booking } from "./BookingDialog";
import { everyPage } from "./desk";
import { clock } from "./format";
import { Add, List, Remove, Row } from "./parts";
import { words } from "./words";

export function SessionPeople({
  booking: { sessionId, episode, title, isOwn },
  mayChange,
}: {
  booking: Booking;
  mayChange: boolean;
}) {
  const remote = useRemote(async () => {
    const [{ participants }, credits] = await Promise.all([
      desk("list_participants", { sessionId }),
      everyPage(
        (paging) => desk("get_contributions", { sessionId, ...paging }),
        (page) => page.contributions,
      ),
    ]);
    return { people: participants as (Sessions.Colleague & { email?: string })[], credits };
  });
  if (!remote.known.value) return <Awaited remote={remote} words={words} />;
  const { people, credits } = remote.known.value;
  const parts = isOwn && episode ? episode.characters : [];
  const hasLines = parts.length > 0 || people.some(({ isYou, characters }) => isYou && characters.length > 0);
  const file = (name: string, label: string) => (
    <a class="button quiet" href={at(`/api/booking/sessions/${sessionId}/${name}`).href} download>
      <Download />
      {label}
    </a>
  );
  const invite = (
    <Add
      label={words.invite}
      verb={words.send}
      questions={{
        name: { label: words.name },
        email: { label: words.email, type: "email" },
        role: { label: words.role },
        ...(parts.length > 0 && {
          plays: {
            label: words.plays,
            options: { "": words.nobody, ...Object.fromEntries(parts.map((it) => [it, it])) },
          },
        }),
      }}
      submit={({ plays, ...person }) => {
        const theirs = people.find(({ email }) => email === person.email.trim().toLowerCase())?.characters ?? [];
        return desk("invite_participant", { sessionId, ...person, characters: plays ? [...theirs, plays] : [] }).then(
          remote.refresh,
        );
      }}
    />
  );
  const addCredit = (
    <Add
      label={words.addCredit}
      questions={{
        participantId: {
          label: words.who,
          options: Object.fromEntries(people.map((it) => [it.participantId, it.name])),
        },
        role: { label: words.role },
        work: { label: words.work, value: title ?? episode?.title },
      }}
      submit={(credit) => desk("record_contribution", { sessionId, ...credit }).then(remote.refresh)}
    />
  );
  return (
    <>
      <List title={words.people} bare action={mayChange && invite}>
        {people.map(({ participantId, name, role, characters, email, checkedInAt }) => (
          <Row
            key={participantId}
            title={name}
            facts={[role, characters.join(", "), email, checkedInAt && words.here(clock(checkedInAt))]}
          >
            {mayChange && !checkedInAt && (
              <Remove
                what={name}
                remove={() => desk("remove_participant", { sessionId, participantId }).then(remote.refresh)}
              />
            )}
          </Row>
        ))}
      </List>
      <List title={words.credits} bare action={mayChange && addCredit}>
        {credits.map(({ contributionId, performer, role, work, character, takes }) => (
          <Row
            key={contributionId}
            title={performer}
            facts={[character ?? role, work, takes ? words.takes(takes) : null]}
          >
            {mayChange && !character && (
              <Remove
                what={`${performer}, ${role}`}
                remove={() => desk("remove_contribution", { sessionId, contributionId }).then(remote.refresh)}
              />
            )}
          </Row>
        ))}
      </List>
      <div>
        {hasLines && file("lines.pdf", words.lines)}
        {mayChange && credits.length > 0 && file("credits.csv", words.csv)}
      </div>
    </>
  );
}
