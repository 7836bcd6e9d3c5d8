import { ArrowLeft, Check, Redo2, RotateCcw, Save, SearchX, Trash2, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useCommands } from "../app/commands";
import { addressOf, go, type Section, useTitle } from "../app/route";
import { useShow } from "../state/show";
import { t } from "../text";
import { FailureNote, useAction } from "../ui/action";
import { FormDialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { Menu, type MenuItem } from "../ui/Menu";
import { Empty, Spinner } from "../ui/States";
import type { Draft } from "./draft";
import { words } from "./words";

interface Props<T> {
  section: Section;
  title: string;
  facts?: string;
  draft: Draft<T>;
  /** Null while it has no document, and is as the scripts make it. */
  stored: { kind: "cast" | "set" | "prop"; id: string | null };
  /** What becomes of the scripts that use it. */
  afterDeleting: string;
  save: () => Promise<unknown>;
  more?: MenuItem[];
  preview: ComponentChildren;
  /** The controls, which are shown only to those who may save. */
  children: ComponentChildren;
}

/** The page on which one character, set or prop is made: its picture, and the controls beside it. */
export function Bench<T>(props: Props<T>) {
  const { section, title, facts, draft, stored, afterDeleting, more = [], preview, children } = props;
  const show = useShow();
  const { busy, failure, run } = useAction();
  const [deleting, setDeleting] = useState(false);
  const mayEdit = show.may("documents.save");
  const isUnsaved = draft.isChanged || stored.id === null;
  const save = () => isUnsaved && !busy && run(props.save);
  const home = addressOf(show, section);
  useTitle(title);
  useCommands(() => [
    mayEdit && { label: t.common.save, icon: Save, keys: "Mod+S", run: save },
    draft.undo && { label: words.undo, icon: Undo2, keys: "Mod+Z", run: draft.undo },
    draft.redo && { label: words.redo, icon: Redo2, keys: "Mod+Shift+Z", run: draft.redo },
  ]);

  const remove = async () => {
    await show.connection.call("documents.delete", { kind: stored.kind, id: stored.id ?? "" });
    draft.clear();
    go(home);
  };

  return (
    <div class="page bench">
      <div class="bench-head">
        <a class="button quiet" href={home} aria-label={words.backTo(t.sections[section])}>
          <ArrowLeft />
        </a>
        <div class="bench-title">
          <h1 class="one-line">{title}</h1>
          {facts && <p class="soft one-line">{facts}</p>}
        </div>
        <div class="actions">
          {mayEdit && (
            <>
              <IconButton
                icon={Undo2}
                label={words.undo}
                keys="Mod+Z"
                disabled={!draft.undo}
                onClick={() => draft.undo?.()}
              />
              <IconButton
                icon={Redo2}
                label={words.redo}
                keys="Mod+Shift+Z"
                disabled={!draft.redo}
                onClick={() => draft.redo?.()}
              />
              <button
                type="button"
                class={isUnsaved ? "button primary" : "button"}
                aria-disabled={!isUnsaved}
                onClick={save}
              >
                {busy ? <Spinner /> : !isUnsaved && <Check />}
                {isUnsaved ? t.common.save : words.saved}
              </button>
            </>
          )}
          <Menu
            label={words.more}
            items={[
              ...more,
              draft.isChanged && { icon: RotateCcw, label: words.discard, choose: draft.clear },
              mayEdit &&
                stored.id !== null && {
                  icon: Trash2,
                  label: t.common.delete,
                  danger: true,
                  choose: () => setDeleting(true),
                },
            ]}
          />
        </div>
      </div>
      <FailureNote failure={failure} />
      <div class={mayEdit ? "bench-body" : "bench-body alone"}>
        <div class="bench-preview">{preview}</div>
        {mayEdit && <div class="bench-controls">{children}</div>}
      </div>
      {deleting && (
        <FormDialog
          title={words.confirmDelete(title)}
          advice={`${afterDeleting} ${words.inHistory}`}
          verb={t.common.delete}
          danger
          submit={remove}
          onClose={() => setDeleting(false)}
        />
      )}
    </div>
  );
}

export function NotThere({ section }: { section: Section }) {
  return (
    <Empty icon={SearchX} title={words.notThere} advice={words.notThereAdvice}>
      <a class="button primary" href={addressOf(useShow(), section)}>
        {words.backTo(t.sections[section])}
      </a>
    </Empty>
  );
}
