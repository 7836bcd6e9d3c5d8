import "./cast.css";
import { Pin, Plus, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { useCommands } from "../app/commands";
import { addressOf, go, type PageProps } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { FailureNote, useAction } from "../ui/action";
import { FormDialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Awaited, Empty, Spinner } from "../ui/States";
import { NotThere } from "../world/Bench";
import { store } from "../world/documents";
import { Exhibit, PageHead, Shelf } from "../world/Gallery";
import { useCast } from "../world/listing";
import { Sketch } from "../world/Sketch";
import {
  type Character,
  factsOf,
  handleOf,
  isCalled,
  isSameName,
  keep,
  MAX_DESCRIPTION_CHARS,
  MAX_NAME_CHARS,
  shuffled,
} from "./character";
import { Maker } from "./Maker";
import { words } from "./words";

export function CastPage({ what, detail }: PageProps) {
  const remote = useCast();
  const cast = remote.known.value;
  if (!cast) return <Awaited remote={remote} words={words} />;
  if (!what) return <Company cast={cast} refresh={remote.refresh} />;
  const character = cast.find(({ id }) => id === what) ?? cast.find(isCalled(what));
  if (!character) return <NotThere section="cast" />;
  return <Maker character={character} handle={what} tab={detail} refresh={remote.refresh} />;
}

interface Props {
  cast: Character[];
  refresh: () => Promise<void>;
}

function Company({ cast, refresh }: Props) {
  const show = useShow();
  const [adding, setAdding] = useState(false);
  const keeping = useAction();
  const mayEdit = show.may("documents.save");
  const [regulars, guests] = [cast.filter(({ id }) => id), cast.filter(({ id }) => !id)];
  useCommands(() => [mayEdit && { label: words.add, icon: Plus, run: () => setAdding(true) }]);

  const keepAll = async () => {
    for (const guest of guests) await keep(show, guest);
    await refresh();
  };
  const keepButton = mayEdit && (
    <button type="button" class="button" disabled={keeping.busy} onClick={() => keeping.run(keepAll)}>
      {keeping.busy ? <Spinner /> : <Pin />}
      {words.keepAll}
    </button>
  );

  return (
    <div class="page">
      <PageHead title={t.sections.cast} advice={mayEdit ? words.advice : words.adviceToWatch}>
        {mayEdit && (
          <button type="button" class="button primary" onClick={() => setAdding(true)}>
            <Plus />
            {words.add}
          </button>
        )}
      </PageHead>
      {cast.length === 0 && (
        <Empty icon={Users} title={words.none} advice={mayEdit ? words.noneAdvice : words.noneToWatch} />
      )}
      {regulars.length > 0 && <Portraits cast={regulars} />}
      {guests.length > 0 && (
        <Shelf title={words.guests} advice={mayEdit ? words.guestsAdvice : words.guestsToWatch} action={keepButton}>
          <FailureNote failure={keeping.failure} />
          <Portraits cast={guests} />
        </Shelf>
      )}
      {adding && <NewCharacter {...{ cast, refresh }} onClose={() => setAdding(false)} />}
    </div>
  );
}

function Portraits({ cast }: { cast: Character[] }) {
  const show = useShow();
  return (
    <ul class="gallery cast-portraits">
      {cast.map((character) => {
        const handle = handleOf(character);
        return (
          <Exhibit
            key={handle}
            href={addressOf(show, "cast", handle)}
            name={character.name}
            facts={factsOf(character)}
            draft={`cast/${handle}`}
          >
            <Sketch of={{ of: "character", look: character.look, crop: "figure", mood: "happy" }} width={240} />
          </Exhibit>
        );
      })}
    </ul>
  );
}

function NewCharacter({ cast, refresh, onClose }: Props & { onClose: () => void }) {
  const show = useShow();
  const [typed, setTyped] = useState("");
  const [description, setDescription] = useState("");
  const [isSent, setSent] = useState(false);
  const name = typed.trim();
  const isTaken = !isSent && cast.some((other) => isSameName(other.name, name));
  const submit = async () => {
    setSent(true);
    const document = { name, description, ...(await shuffled(show, name, description)) };
    const id = await store(show, "cast", { id: null, name }, document);
    await refresh();
    go(addressOf(show, "cast", id));
  };
  return (
    <FormDialog
      title={words.add}
      advice={words.addAdvice}
      verb={words.create}
      ready={name !== "" && !isTaken}
      {...{ submit, onClose }}
    >
      <TextField
        label={words.name}
        problem={isTaken ? words.taken : undefined}
        maxLength={MAX_NAME_CHARS}
        value={typed}
        onChange={(typed) => {
          setTyped(typed);
          setSent(false);
        }}
      />
      <TextField
        label={words.description}
        placeholder={words.descriptionExample}
        rows={3}
        maxLength={MAX_DESCRIPTION_CHARS}
        value={description}
        onChange={setDescription}
      />
    </FormDialog>
  );
}
