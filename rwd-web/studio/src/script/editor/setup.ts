import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const nonce = document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? "";

/** What every editor in Studio has. */
export function basics(label: string, { writable }: { writable: boolean }): Extension {
  return [
    EditorView.cspNonce.of(nonce),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({
      "aria-label": label,
      spellcheck: String(writable),
      tabindex: "0",
      inputmode: writable ? "text" : "none",
    }),
    EditorState.readOnly.of(!writable),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
  ];
}
