import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { ArrowRight } from "lucide-preact";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DIFF_LIMITS } from "./changes";
import { basics } from "./editor/setup";
import type { Manuscript } from "./manuscript";
import { words } from "./words";

interface Props {
  manuscript: Manuscript;
  theirs: string;
  onTakeTheirs: () => void;
  onKeepMine: () => void;
}

function copyButton(): HTMLElement {
  const button = Object.assign(document.createElement("button"), { type: "button", title: words.conflict.copy });
  // The merge view listens only for the mouse. A click that counts no presses came from the keyboard.
  button.onclick = ({ detail }) => detail === 0 && button.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
  render(<ArrowRight />, button);
  return button;
}

/** Both texts side by side. What is typed into the writer's own side goes straight into their draft. */
export function Conflict({ manuscript, theirs, onTakeTheirs, onKeepMine }: Props) {
  const texts = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const phrases = EditorState.phrases.of({ "$ unchanged lines": words.conflict.unchanged });
    const intoDraft = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) manuscript.edit(state.doc.toString());
    });
    const view = new MergeView({
      parent: texts.current ?? undefined,
      a: { doc: theirs, extensions: [basics(words.conflict.theirs, { writable: false }), phrases] },
      b: {
        doc: manuscript.text.peek(),
        extensions: [basics(words.conflict.mine, { writable: true }), phrases, intoDraft],
      },
      revertControls: "a-to-b",
      renderRevertControl: copyButton,
      collapseUnchanged: { margin: 4 },
      diffConfig: DIFF_LIMITS,
      gutter: false,
    });
    return () => view.destroy();
  }, [manuscript, theirs]);

  return (
    <div class="conflict">
      <div class="note" role="alert">
        <strong>{words.conflict.title}</strong>
        <p>{words.conflict.advice}</p>
      </div>
      <div class="conflict-sides">
        <strong>{words.conflict.theirs}</strong>
        <strong>{words.conflict.mine}</strong>
      </div>
      <div ref={texts} class="conflict-texts" />
      <div class="actions">
        <button type="button" class="button" onClick={onTakeTheirs}>
          {words.conflict.takeTheirs}
        </button>
        <button type="button" class="button primary" onClick={onKeepMine}>
          {words.conflict.keepMine}
        </button>
      </div>
    </div>
  );
}
