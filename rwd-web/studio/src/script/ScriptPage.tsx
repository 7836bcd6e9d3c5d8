import "@fontsource/courier-prime/400.css";
import "@fontsource/courier-prime/700.css";
import "./editor/editor.css";
import "./script.css";
import { useComputed } from "@preact/signals";
import { CircleAlert } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf, Redirect } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { Choice } from "../ui/Choice";
import { Awaited, Empty, Loading } from "../ui/States";
import { Cartoon } from "./Cartoon";
import { Conflict } from "./Conflict";
import { Editor } from "./editor/editor";
import { Manuscript } from "./manuscript";
import { Problems } from "./Problems";
import { ScriptBar } from "./ScriptBar";

/** Opens the episode that `what` names, or else the first. */
export function ScriptPage({ what }: { what?: string }) {
  const show = useShow();
  if (what) return <Opening manuscript={Manuscript.of(show, what)} />;
  const episodes = show.episodes.known.value;
  if (!episodes) return <Awaited remote={show.episodes} words={t.episodes} />;
  return <Redirect to={episodes[0] ? addressOf(show, "script", episodes[0].id) : addressOf(show, "show")} />;
}

function Opening({ manuscript }: { manuscript: Manuscript }) {
  const show = useShow();
  // Computed, so that typing redraws nothing here.
  if (useComputed(() => manuscript.text.value !== undefined).value) return <Writing manuscript={manuscript} />;
  const failure = manuscript.failure.value;
  if (!failure) return <Loading what={t.script.loading} />;
  return (
    <Empty icon={CircleAlert} title={t.script.notOpened} advice={failure.message}>
      <div class="actions">
        <button type="button" class="button" onClick={manuscript.sync}>
          {t.common.retry}
        </button>
        <a class="button primary" href={addressOf(show, "show")}>
          {t.common.backToShow}
        </a>
      </div>
    </Empty>
  );
}

function Writing({ manuscript }: { manuscript: Manuscript }) {
  const writable = useShow().may("screenplays.save");
  const sheet = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  // A narrow window has room for one side at a time.
  const [view, setView] = useState<keyof typeof t.script.views>("script");
  const [conflict, failure] = [manuscript.conflict.value, manuscript.failure.value];

  useLayoutEffect(() => {
    if (sheet.current) editor.current = new Editor(sheet.current, manuscript, { writable });
    return () => editor.current?.destroy();
  }, [manuscript, writable]);

  const goToLine = (line: number) => {
    setView("script");
    requestAnimationFrame(() => editor.current?.goToLine(line));
  };

  const settle = (text?: string) => {
    if (text !== undefined) editor.current?.replace(text);
    void manuscript.settle();
  };

  return (
    <div class="writing" data-view={view}>
      <div class="view-switch">
        <Choice label={t.script.view} options={t.script.views} value={view} onChange={setView} />
      </div>
      <div class="script-side">
        <ScriptBar manuscript={manuscript} />
        {failure && failure.code !== "offline" && (
          <p class="note danger" role="alert">
            {failure.message}{" "}
            <button type="button" class="link" onClick={manuscript.sync}>
              {t.common.retry}
            </button>
          </p>
        )}
        {conflict && (
          <Conflict
            manuscript={manuscript}
            theirs={conflict.text}
            onTakeTheirs={() => settle(conflict.text)}
            onKeepMine={() => settle()}
          />
        )}
        <div ref={sheet} class="sheet" hidden={conflict !== undefined} />
      </div>
      <div class="cartoon-side">
        <Cartoon manuscript={manuscript} />
        <Problems manuscript={manuscript} goToLine={goToLine} />
      </div>
    </div>
  );
}
