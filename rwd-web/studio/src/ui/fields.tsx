// Labelled controls. Each shows a `value` and reports every change to it.

import { ChevronDown } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  bare?: boolean;
  hint?: string;
  /** What is wrong with the value. It takes the hint's place. */
  problem?: string;
}

interface Control<Value> extends Labelled {
  value: Value;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

interface Links {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

/** For a control of one's own, which must take `links` as attributes. */
export function Field({
  label,
  bare,
  hint,
  problem,
  children,
}: Labelled & { children: (links: Links) => ComponentChildren }) {
  const id = useId();
  const note = problem ?? hint;
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-describedby": note && `${id}-note`, "aria-invalid": problem ? true : undefined })}
      {note && (
        <p id={`${id}-note`} class={problem ? "danger" : "soft"}>
          {note}
        </p>
      )}
    </div>
  );
}

interface TextProps extends Control<string> {
  type?: "text" | "email" | "tel" | "date" | "time" | "search";
  placeholder?: string;
  maxLength?: number;
  /** Makes it a box of several lines. */
  rows?: number;
  selectOnFocus?: boolean;
  onBlur?: () => void;
}

export function TextField(props: TextProps) {
  const { type = "text", value, disabled, placeholder, maxLength, rows, selectOnFocus, onChange, onBlur } = props;
  type Happening = { currentTarget: HTMLInputElement | HTMLTextAreaElement };
  const onInput = ({ currentTarget }: Happening) => onChange(currentTarget.value);
  const onFocus = ({ currentTarget }: Happening) => selectOnFocus && currentTarget.select();
  const shared = { class: "input", value, disabled, placeholder, maxLength, onInput, onFocus, onBlur };
  return (
    <Field {...props}>
      {(links) =>
        rows ? (
          <textarea {...links} {...shared} rows={rows} />
        ) : (
          <input {...links} {...shared} type={type as "text"} autocomplete="off" />
        )
      }
    </Field>
  );
}

/** `options` has each one's name for people. */
export function Select<Option extends string>(props: Control<Option> & { options: Partial<Record<Option, string>> }) {
  const { value, disabled, options, onChange } = props;
  return (
    <Field {...props}>
      {(links) => (
        <div class="select">
          <select
            {...links}
            class="input"
            value={value}
            disabled={disabled}
            onChange={(event) => onChange(event.currentTarget.value as Option)}
          >
            {(Object.keys(options) as Option[]).map((option) => (
              <option key={option} value={option}>
                {options[option]}
              </option>
            ))}
          </select>
          <ChevronDown />
        </div>
      )}
    </Field>
  );
}

interface SliderProps extends Control<number> {
  min: number;
  max: number;
  step: number;
  /** The value in words. */
  reading?: string;
  /** When the handle is let go. */
  onCommit?: (value: number) => void;
}

export function Slider(props: SliderProps) {
  const { value, disabled, min, max, step, reading, onChange, onCommit } = props;
  return (
    <Field {...props}>
      {(links) => (
        <div class="slider">
          <input
            {...{ ...links, min, max, step, value, disabled }}
            type="range"
            aria-valuetext={reading}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
            onChange={(event) => onCommit?.(event.currentTarget.valueAsNumber)}
          />
          {reading && <span class="soft">{reading}</span>}
        </div>
      )}
    </Field>
  );
}

export function Switch({ label, hint, value, disabled, onChange }: Omit<Control<boolean>, "bare" | "problem">) {
  return (
    <label class="switch">
      <span>
        {label}
        {hint && <small class="soft">{hint}</small>}
      </span>
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
