import { Check, ChevronDown, CircleAlert, CloudOff, FileDown } from "lucide-preact";
import { fromBase64 } from "../api/bytes";
import { fileUrl } from "../api/http";
import type { ExportFormat } from "../api/protocol";
import { useTitle } from "../app/route";
import { type Show, useShow } from "../state/show";
import { t } from "../text";
import { duration } from "../text/format";
import { download } from "../ui/download";
import { Menu } from "../ui/Menu";
import { Spinner } from "../ui/States";
import { toastFailure } from "../ui/Toasts";
import type { Manuscript } from "./manuscript";

const FORMATS = Object.keys(t.script.formats) as ExportFormat[];

/** Fountain is the text in the editor, so it can be had offline, or in the middle of a conflict. */
async function exported(show: Show, manuscript: Manuscript, format: ExportFormat): Promise<File> {
  const { episode } = manuscript;
  const isAhead = !manuscript.isSaved.value || !show.connection.online.value;
  if (format === "fountain" && isAhead) return new File([manuscript.text.value ?? ""], `${episode}.fountain`);
  await manuscript.ensureSaved();
  const made = await show.connection.call("screenplays.export", { episode, format });
  return new File(
    ["bytes" in made ? fromBase64(made.bytes) : await (await fetch(fileUrl(made.path))).blob()],
    made.name,
  );
}

export function ScriptBar({ manuscript }: { manuscript: Manuscript }) {
  const show = useShow();
  const check = manuscript.check.known.value;
  const title = check?.title ?? show.titleOf(manuscript.episode);
  useTitle(title);
  return (
    <div class="script-bar">
      <div class="script-name">
        <h1 class="one-line">{title}</h1>
        <p class="soft one-line">
          {check && `${t.script.scenes(check.scenes.length)} · ${t.script.length(duration(check.seconds))}`}
        </p>
      </div>
      <SaveState manuscript={manuscript} />
      <Menu
        label={t.script.export}
        class="button"
        face={
          <>
            {t.script.export}
            <ChevronDown />
          </>
        }
        items={FORMATS.map((format) => ({
          icon: FileDown,
          label: t.script.formats[format],
          choose: () => exported(show, manuscript, format).then(download, toastFailure),
        }))}
      />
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
      {t.script.saving[state]}
    </p>
  );
}
