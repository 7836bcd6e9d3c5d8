import { RotateCcw, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Result } from "../api/protocol";
import { addressOf } from "../app/route";
import { useRemote } from "../state/remote";
import { useShow } from "../state/show";
import { FailureNote, useAction } from "../ui/action";
import { Choice } from "../ui/Choice";
import { TextField } from "../ui/fields";
import { Awaited } from "../ui/States";
import { Tabs } from "../ui/Tabs";
import { Bench } from "../world/Bench";
import { Swatches, Tiles } from "../world/choosers";
import { namesIn, PICTURE_TYPES, store, uploadPicture } from "../world/documents";
import { useDraft } from "../world/draft";
import { FileButton } from "../world/FileButton";
import { Sketch, type Subject } from "../world/Sketch";
import { words as shared } from "../world/words";
import { nameOfKind, nameOfPaint } from "./names";
import { words } from "./words";

export type Location = Result<"sets.list">["locations"][number];
type Options = Result<"sets.options">;
type Tab = keyof typeof words.tabs;

const PAINTS = "#fdf2df #efc070 #e07f62 #a8485c #f7b6b8 #b9a0cc #46588a #8fa5c9 #5f9c96 #9dbfa0 #8f5a44".split(" ");

/** How addresses and drafts name it. */
export const handleOf = ({ id, set }: Location) => id ?? set.places[0] ?? "";

export const plainSet = (kind: string): Subject => ({ of: "set", set: { places: [kind], kind } });

export function factsOf({ scenes, episodes }: Location): string {
  return scenes === 0 ? words.unused : words.facts(scenes, episodes.length);
}

interface Props {
  location: Location;
  /** As the address has it. */
  handle: string;
  tab?: string;
  refresh: () => Promise<void>;
}

export function SetBench({ location, handle, tab: named = "", refresh }: Props) {
  const show = useShow();
  const { id, name, heading, set: saved } = location;
  const draft = useDraft(`set/${handle}`, {
    names: saved.places.join(", "),
    kind: saved.kind ?? null,
    colours: saved.colours ?? {},
    backdrop: saved.backdrop ?? null,
  });
  const { names, kind, colours, backdrop } = draft.value;
  const set = { places: saved.places, kind, colours, backdrop };
  const [time, setTime] = useState(location.time);
  const tab = Object.hasOwn(words.tabs, named) ? (named as Tab) : backdrop ? "picture" : "kind";
  const remote = useRemote(
    () => show.connection.call("sets.options", { heading, kind }),
    `${heading} ${kind} ${show.connection.online.value}`,
  );
  const options = remote.known.value;

  const save = async (fields = {}) => {
    // A name with a comma in it is split only if the names were edited.
    const places = names === saved.places.join(", ") ? saved.places : namesIn(names);
    const stored = await store(show, "set", { id, name }, { ...set, places, ...fields });
    await refresh();
    draft.clear();
    if (stored !== handle) window.location.replace(addressOf(show, "sets", stored, tab));
  };

  const preview = (
    <>
      <div class="card">
        <Sketch of={{ of: "set", heading, set, time }} width={640} alt={words.pictureOf(name)} live />
      </div>
      <Choice label={words.time} options={words.times} value={time} onChange={setTime} />
    </>
  );
  const panels = (options: Options) => ({
    kind: (
      <div class="unlabelled">
        <Tiles
          label={words.tabs.kind}
          size="medium"
          options={options.kinds}
          value={backdrop ? undefined : (options.kinds.find((other) => other === kind) ?? options.kind)}
          nameOf={nameOfKind}
          picture={(kind) => <Sketch of={plainSet(kind)} width={190} />}
          // Each kind has colours of its own.
          onChange={(kind) => draft.change({ kind, colours: {}, backdrop: null })}
        />
      </div>
    ),
    colours: backdrop ? (
      <p class="soft">{words.noPaint}</p>
    ) : (
      <Paints
        usual={options.colours}
        colours={colours}
        onChange={(colours) => draft.change({ colours, ...(kind && kind !== options.kind && { kind: options.kind }) })}
      />
    ),
    picture: (
      <Backdrop
        isUsed={backdrop !== null}
        use={(backdrop) => save({ backdrop })}
        remove={() => draft.change({ backdrop: null })}
      />
    ),
    names: (
      <TextField
        label={words.names}
        hint={words.namesHint}
        problem={namesIn(names).length === 0 ? shared.needsName : undefined}
        maxLength={400}
        value={names}
        onChange={(names) => draft.change({ names })}
      />
    ),
  });

  return (
    <Bench
      section="sets"
      title={name}
      facts={factsOf(location)}
      stored={{ kind: "set", id }}
      afterDeleting={words.afterDeleting}
      {...{ draft, save, preview }}
    >
      <Tabs
        label={words.choices}
        tabs={words.tabs}
        value={tab}
        onChange={(tab) => window.location.replace(addressOf(show, "sets", handle, tab))}
      >
        <div key={tab} class="stack">
          {options ? panels(options)[tab] : <Awaited remote={remote} words={words} />}
        </div>
      </Tabs>
    </Bench>
  );
}

type Colours = Record<string, string>;

function Paints({
  usual,
  colours,
  onChange,
}: {
  usual: Colours;
  colours: Colours;
  onChange: (colours: Colours) => void;
}) {
  return (
    <>
      {Object.entries(usual)
        .reverse()
        .map(([part, own]) => (
          <Swatches
            key={part}
            label={nameOfPaint(part)}
            colours={[own, ...PAINTS]}
            value={colours[part] ?? own}
            onChange={(colour) => onChange({ ...colours, [part]: colour })}
          />
        ))}
      <div>
        <button type="button" class="button" disabled={Object.keys(colours).length === 0} onClick={() => onChange({})}>
          <RotateCcw />
          {words.unpaint}
        </button>
      </div>
    </>
  );
}

function Backdrop({
  isUsed,
  use,
  remove,
}: {
  isUsed: boolean;
  use: (picture: string) => Promise<void>;
  remove: () => void;
}) {
  const show = useShow();
  const { busy, failure, run } = useAction();
  // It is saved at once, so that no picture lies in the show unused.
  const upload = (file: File) => run(async () => use(await uploadPicture(show, "set", file)));
  return (
    <>
      <p>{words.pictureAdvice}</p>
      <div class="chosen-file">
        <FileButton label={shared.choosePicture} accept={PICTURE_TYPES} busy={busy} onPick={upload} />
        <span class="soft">{shared.pictureFormats}</span>
      </div>
      <FailureNote failure={failure} />
      {isUsed && (
        <div>
          <button type="button" class="button" onClick={remove}>
            <X />
            {words.removePicture}
          </button>
        </div>
      )}
    </>
  );
}
