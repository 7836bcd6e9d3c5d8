import { Plus, Upload } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { MAX_TITLE_CHARS } from "../api/protocol";
import { useCommands } from "../app/commands";
import { WriteEpisodeButton } from "../claude/doors";
import { useShow } from "../state/show";
import { t } from "../text";
import { Prompt } from "../ui/Prompt";
import { Spinner } from "../ui/States";
import { importFiles, importsUnderWay, newEpisode, SCRIPT_EXTENSIONS } from "./importing";

/** The ways to add an episode. */
export function AddEpisode() {
  const show = useShow();
  const picker = useRef<HTMLInputElement>(null);
  const [naming, setNaming] = useState(false);
  const allowed = show.may("screenplays.import");
  useCommands(() => [
    allowed && { label: t.episodes.add, icon: Plus, keys: "N", run: () => setNaming(true) },
    allowed && { label: t.importing.command, icon: Upload, keys: "I", run: () => picker.current?.click() },
  ]);
  if (!allowed) return null;

  const onPicked = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    void importFiles(show, [...(input.files ?? [])]);
    // So that the same file can be picked again once it is mended.
    input.value = "";
  };

  return (
    <div class="actions">
      <input ref={picker} type="file" accept={SCRIPT_EXTENSIONS} multiple hidden onChange={onPicked} />
      <WriteEpisodeButton />
      <button type="button" class="button" onClick={() => picker.current?.click()}>
        {importsUnderWay.value > 0 ? <Spinner /> : <Upload />}
        {t.importing.pick}
      </button>
      <button type="button" class="button primary" onClick={() => setNaming(true)}>
        <Plus />
        {t.episodes.add}
      </button>
      {naming && (
        <Prompt
          title={t.episodes.add}
          advice={t.episodes.addAdvice}
          label={t.episodes.titleField}
          maxLength={MAX_TITLE_CHARS}
          verb={t.episodes.create}
          submit={(title) => newEpisode(show, title)}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
