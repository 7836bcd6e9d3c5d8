import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Documents } from "../api/protocol";
import { addressOf, go } from "../app/route";
import { useShow } from "../state/show";
import { percent } from "../text/format";
import { FormDialog } from "../ui/Dialog";
import { Slider, TextField } from "../ui/fields";
import { Awaited } from "../ui/States";
import { Bench, NotThere } from "./Bench";
import { namesIn, PICTURE_TYPES, store, uploadPicture } from "./documents";
import { useDraft } from "./draft";
import { FileButton } from "./FileButton";
import { Exhibit, Shelf } from "./Gallery";
import { listing, useCast } from "./listing";
import { nameOfProp } from "./names";
import { Sketch } from "./Sketch";
import { words } from "./words";

type Prop = Required<Documents["prop"]>;

/** In the units of a prop's size. */
const HEAD = 220;
const useProps = listing(async (show) => (await show.connection.call("props.list", {})).props);

export function Props({ builtIn }: { builtIn: string[] }) {
  const show = useShow();
  const remote = useProps();
  const own = Object.entries(remote.known.value ?? {});
  const [adding, setAdding] = useState(false);
  const add = show.may("pictures.upload") && (
    <button type="button" class="button" onClick={() => setAdding(true)}>
      <Plus />
      {words.props.add}
    </button>
  );
  return (
    <Shelf title={words.props.title} advice={words.props.advice} action={add}>
      {!remote.known.value && remote.failure.value && <Awaited remote={remote} words={words} />}
      {own.length > 0 && (
        <ul class="gallery small">
          {own.map(([id, prop]) => (
            <Exhibit
              key={id}
              href={addressOf(show, "world", id)}
              name={prop.words[0] ?? id}
              facts={words.props.own}
              draft={`prop/${id}`}
            >
              <Sketch of={{ of: "own_prop", prop }} width={150} />
            </Exhibit>
          ))}
        </ul>
      )}
      <ul class="tiles small">
        {builtIn.map((prop) => (
          <li key={prop} class="tile">
            <Sketch of={{ of: "prop", prop }} width={100} />
            <span class="one-line">{nameOfProp(prop)}</span>
          </li>
        ))}
      </ul>
      {adding && <NewProp refresh={remote.refresh} onClose={() => setAdding(false)} />}
    </Shelf>
  );
}

function NewProp({ refresh, onClose }: { refresh: () => Promise<void>; onClose: () => void }) {
  const show = useShow();
  const [names, setNames] = useState("");
  const [file, setFile] = useState<File>();
  const [name] = namesIn(names);
  const submit = async () => {
    if (!file || !name) return;
    const picture = await uploadPicture(show, "prop", file);
    const id = await store(show, "prop", { id: null, name }, { words: namesIn(names), picture });
    await refresh();
    go(addressOf(show, "world", id));
  };
  return (
    <FormDialog
      title={words.props.add}
      advice={words.props.addAdvice}
      verb={words.add}
      ready={Boolean(file && name)}
      {...{ submit, onClose }}
    >
      <TextField
        label={words.props.names}
        hint={words.props.namesHint}
        maxLength={200}
        value={names}
        onChange={setNames}
      />
      <div class="chosen-file">
        <FileButton label={words.choosePicture} accept={PICTURE_TYPES} onPick={setFile} />
        <span class="soft one-line">{file?.name ?? words.pictureFormats}</span>
      </div>
    </FormDialog>
  );
}

export function PropPage({ id }: { id: string }) {
  const remote = useProps();
  if (!remote.known.value) return <Awaited remote={remote} words={words} />;
  const prop = Object.entries(remote.known.value).find(([other]) => other === id)?.[1];
  return prop ? <PropBench {...{ id, prop }} refresh={remote.refresh} /> : <NotThere section="world" />;
}

function PropBench({ id, prop, refresh }: { id: string; prop: Prop; refresh: () => Promise<void> }) {
  const show = useShow();
  const look = useCast().known.value?.[0]?.look ?? {};
  const draft = useDraft(`prop/${id}`, {
    names: prop.words.join(", "),
    size: prop.size,
    across: prop.grip[0],
    down: prop.grip[1],
  });
  const { names, size, across, down } = draft.value;
  const holding: Prop = { ...prop, size, grip: [across, down] };
  const save = async () => {
    await store(show, "prop", { id, name: id }, { ...holding, words: namesIn(names) });
    await refresh();
    draft.clear();
  };
  const grip = (field: "across" | "down") => (
    <Slider
      label={words.props[field]}
      min={0}
      max={1}
      step={0.01}
      value={draft.value[field]}
      reading={percent(draft.value[field])}
      onChange={(share) => draft.change({ [field]: share })}
    />
  );
  const title = prop.words[0] ?? id;
  return (
    <Bench
      section="world"
      stored={{ kind: "prop", id }}
      afterDeleting={words.props.afterDeleting}
      preview={
        <div class="prop-preview card">
          <Sketch
            of={{ of: "character", look, crop: "figure", mood: "happy", holding }}
            width={400}
            alt={words.props.held(title)}
            live
          />
        </div>
      }
      {...{ title, draft, save }}
    >
      <div class="stack">
        <TextField
          label={words.props.names}
          hint={words.props.namesHint}
          problem={namesIn(names).length === 0 ? words.needsName : undefined}
          maxLength={200}
          value={names}
          onChange={(names) => draft.change({ names })}
        />
        <Slider
          label={words.props.size}
          hint={words.props.sizeHint}
          min={20}
          max={900}
          step={5}
          value={size}
          reading={percent(size / HEAD)}
          onChange={(size) => draft.change({ size })}
        />
        {grip("across")}
        {grip("down")}
      </div>
    </Bench>
  );
}
