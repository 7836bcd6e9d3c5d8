// The small pieces that the desk's pages are made of.

import { type LucideIcon, Plus, X } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text";
import { FormDialog } from "../ui/Dialog";
import { Select, TextField } from "../ui/fields";
import { IconButton } from "../ui/IconButton";
import { toastFailure } from "../ui/Toasts";
import { words } from "./words";

export interface Question extends Pick<ComponentProps<typeof TextField>, "label" | "hint" | "type" | "rows"> {
  value?: string | null;
  options?: Record<string, string>;
  /** It shares its row with the next. */
  short?: boolean;
}

interface AskProps<Name extends string> {
  label: string;
  /** The button's words, where they are fewer than `label`'s. */
  face?: string;
  icon?: LucideIcon;
  advice?: string;
  verb?: string;
  danger?: boolean;
  questions: Partial<Record<Name, Question>>;
  submit: (answers: Record<Name, string>) => Promise<unknown>;
}

/** A button that opens a form. */
export function Ask<Name extends string>(props: AskProps<Name>) {
  const { label, face = label, icon: Icon, advice, verb = t.common.save, danger, questions, submit } = props;
  const [answers, setAnswers] = useState<Record<Name, string>>();
  const entries = Object.entries(questions) as [Name, Question][];
  const first = ({ value, options = {} }: Question) => value ?? Object.keys(options)[0] ?? "";
  const open = () =>
    setAnswers(Object.fromEntries(entries.map(([name, it]) => [name, first(it)])) as Record<Name, string>);
  return (
    <>
      <button type="button" class="button" aria-label={label} onClick={open}>
        {Icon && <Icon />}
        {face}
      </button>
      {answers && (
        <FormDialog
          title={label}
          {...{ advice, verb, danger }}
          submit={() => submit(answers)}
          onClose={() => setAnswers(undefined)}
        >
          <div class="desk-questions">
            {entries.map(([name, { options, short, ...question }]) => {
              const control = {
                ...question,
                value: answers[name],
                onChange: (value: string) => setAnswers({ ...answers, [name]: value }),
              };
              return (
                <div key={name} class={short ? "short" : undefined}>
                  {options ? <Select<string> {...control} options={options} /> : <TextField {...control} />}
                </div>
              );
            })}
          </div>
        </FormDialog>
      )}
    </>
  );
}

export const Add = <Name extends string>(props: AskProps<Name>) => <Ask icon={Plus} {...props} />;

export function Remove({ what, remove }: { what: string; remove: () => Promise<unknown> }) {
  return <IconButton icon={X} label={words.remove(what)} onClick={() => remove().catch(toastFailure)} />;
}

type Fact = string | false | null | undefined;

export function Row({ title, facts = [], children }: { title: string; facts?: Fact[]; children?: ComponentChildren }) {
  return (
    <li>
      <div class="words">
        <strong>{title}</strong>
        {facts.some(Boolean) && <p class="soft">{facts.filter(Boolean).join(" · ")}</p>}
      </div>
      {children}
    </li>
  );
}

interface ListProps {
  title: string;
  action?: ComponentChildren;
  /** It is inside a card already. */
  bare?: boolean;
  children: ComponentChildren[];
}

export function List({ title, action, bare, children }: ListProps) {
  const Heading = bare ? "h3" : "h2";
  return (
    <section class={bare ? "desk-list" : "card panel desk-list"}>
      <div class="section-head">
        <Heading>{title}</Heading>
        {action}
      </div>
      {children.length > 0 ? <ul class="ruled">{children}</ul> : <p class="soft">{words.none}</p>}
    </section>
  );
}

export const named = (things: { id: string; name: string }[]) =>
  Object.fromEntries(things.map(({ id, name }) => [id, name]));

/** Those that have no value are left out. */
export function FactList({ facts }: { facts: Pick<Question, "label" | "value">[] }) {
  return (
    <dl class="desk-facts">
      {facts
        .filter(({ value }) => value)
        .map(({ label, value }) => (
          <div key={label}>
            <dt class="soft">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
