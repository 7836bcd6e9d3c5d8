import {
  Check,
  ChevronDown,
  CircleAlert,
  Clapperboard,
  CloudOff,
  FileDown,
  FileText,
  Mic,
  Save,
  Search,
  TriangleAlert,
} from "lucide-preact";
import type { FunctionComponent } from "preact";
import { fromBase64 } from "../api/bytes";
import { fileUrl } from "../api/http";
import type { ExportFormat, Quality } from "../api/protocol";
import { useCommands } from "../app/commands";
import { addressOf, go, useTitle } from "../app/route";
import { withCloudVoices } from "../claude/voices/Speaking";
import { ScriptTools } from "../claude/writing/ScriptTools";
import { useOffers } from "../renders/offers";
import { t } from "../text";
import { duration } from "../text/format";
import { useAction } from "../ui/action";
import { download } from "../ui/download";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { Spinner } from "../ui/States";
import { toast, toastFailure } from "../ui/Toasts";
import type { Desk } from "./desk";
import type { Manuscript } from "./manuscript";
import { words } from "./words";

const FORMATS = Object.keys(words.formats) as ExportFormat[];

/** Fountain is the text in the editor, so it can be had offline, or in the middle of a conflict. */
async function exported({ show, manuscript, settle }: Desk, format: ExportFormat): Promise<File> {
  const { episode } = manuscript;
  if (format === "fountain") return new File([manuscript.text.value ?? ""], `${episode}.fountain`);
  await settle();
  const made = await show.connection.call("screenplays.export", { episode, format });
  if (made.message) toast({ text: made.message, bad: true });
  return new File(
    ["bytes" in made ? fromBase64(made.bytes) : await (await fetch(fileUrl(made.path))).blob()],
    made.name,
  );
}

async function startRender(desk: Desk, quality: Quality, runner?: string): Promise<void> {
  const { show, manuscript, settle } = desk;
  await settle();
  await withCloudVoices(desk, async () => {
    await show.connection.call("renders.start", { episode: manuscript.episode, quality, runner, fetch: false });
    // The news of its end names the episode, whose title may have been retyped.
    await Promise.all([show.renders.refresh(), show.episodes.refresh()]);
  });
}

const face = (Icon: FunctionComponent, name: string) => (
  <>
    <Icon />
    <span class="wide-only">{name}</span>
  </>
);

export function ScriptBar({ desk }: { desk: Desk }) {
  const { show, manuscript } = desk;
  const check = manuscript.check.known.value;
  const title = check?.title ?? show.titleOf(manuscript.episode);
  useTitle(title);

  const [mayWrite, mayRecord] = [show.may("screenplays.save"), show.may("takes.upload")];
  const exporting = useAction();
  const save = (format: ExportFormat) => exporting.run(() => exported(desk, format).then(download, toastFailure));
  const exports = FORMATS.map((format) => ({
    icon: FileDown,
    label: words.formats[format],
    choose: () => save(format),
  }));
  const renders = useOffers(show, manuscript.episode, check?.seconds, (quality, runner) =>
    startRender(desk, quality, runner).catch(toastFailure),
  );
  const others = (show.episodes.known.value ?? []).filter(({ id }) => id !== manuscript.episode);
  const record = () => desk.record().catch(toastFailure);
  const find = () => desk.editor?.find();

  useCommands(() => [
    mayWrite && { label: words.saveNow, icon: Save, keys: "Mod+S", run: manuscript.sync },
    { label: words.search.open, icon: Search, keys: "Mod+F", run: find },
    { label: words.nextProblem, icon: TriangleAlert, keys: "F8", run: () => desk.editor?.nextProblem() },
    mayRecord && { label: words.recordLine, icon: Mic, keys: "Mod+Alt+R", run: record },
    ...renders.items.map(({ label, icon, choose }) => ({ label: `${t.renders.start}: ${label}`, icon, run: choose })),
    ...exports.map(({ label, icon, choose }) => ({ label: `${words.export}: ${label}`, icon, run: choose })),
  ]);

  return (
    <div class="script-bar">
      <h1 class="one-line">{title}</h1>
      <Menu
        label={words.episodes}
        face={<ChevronDown />}
        items={others.map(({ id, title }) => ({
          icon: FileText,
          label: title,
          choose: () => go(addressOf(show, "script", id)),
        }))}
      />
      <p class="script-facts soft wide-only">
        {check && `${words.scenes(check.scenes.length)} · ${words.length(duration(check.seconds))}`}
      </p>
      <div class="script-tools">
        {mayWrite && <SaveState manuscript={manuscript} />}
        <span class="wide-only">
          <IconButton icon={Search} label={words.search.open} keys="Mod+F" onClick={find} />
        </span>
        <ScriptTools desk={desk} />
        {mayRecord && (
          <button type="button" class="button quiet wide-only" title={words.recordLine} onClick={record}>
            <Mic />
            {words.record}
          </button>
        )}
        <Menu label={words.export} face={face(exporting.busy ? Spinner : FileDown, words.export)} items={exports} />
        <Menu
          label={t.renders.start}
          class="button primary render-button"
          face={face(Clapperboard, t.renders.start)}
          heading={renders.note && <p class="soft">{renders.note}</p>}
          items={renders.items}
          onOpen={renders.refresh}
        />
      </div>
    </div>
  );
}

const SAVE_STATES = {
  saved: { Icon: Check, tone: "soft" },
  saving: { Icon: Spinner, tone: "soft" },
  kept: { Icon: CloudOff, tone: "warning" },
  unsaved: { Icon: CircleAlert, tone: "danger" },
};

function saveStateOf({ isSaved, conflict, failure, draft }: Manuscript): keyof typeof SAVE_STATES {
  if (isSaved.value) return "saved";
  if (!conflict.value && !failure.value) return "saving";
  return failure.value?.code === "offline" && draft.holdsMine ? "kept" : "unsaved";
}

function SaveState({ manuscript }: { manuscript: Manuscript }) {
  const state = saveStateOf(manuscript);
  const { Icon, tone } = SAVE_STATES[state];
  return (
    <p class={`save-state with-icon ${tone}`}>
      <Icon />
      <span>{words.saving[state]}</span>
    </p>
  );
}
