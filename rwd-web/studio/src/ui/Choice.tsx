import { useId } from "preact/hooks";

interface Props<Option extends string> {
  label: string;
  /** Each option's name for people. */
  options: Record<Option, string>;
  value: Option;
  onChange: (option: Option) => void;
}

/** A few options side by side, of which one is chosen. */
export function Choice<Option extends string>({ label, options, value, onChange }: Props<Option>) {
  const group = useId();
  return (
    <fieldset class="choice" aria-label={label}>
      {(Object.keys(options) as Option[]).map((option) => (
        <label key={option}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </fieldset>
  );
}
