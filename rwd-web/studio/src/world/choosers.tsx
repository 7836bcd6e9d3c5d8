// Choices that are made by eye. Each is a group of radio buttons, so the arrow keys move through it.

import { Ban, Pipette } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { words } from "./words";

interface TilesProps<Option> {
  label: string;
  size?: "small" | "medium" | "large";
  options: Option[];
  value: Option | undefined;
  nameOf: (option: Option) => string;
  picture: (option: Option) => ComponentChildren;
  onChange: (option: Option) => void;
}

export function Tiles<Option extends string | null>(props: TilesProps<Option>) {
  const { label, size = "small", options, value, nameOf, picture, onChange } = props;
  const group = useId();
  return (
    <fieldset class="chooser">
      <legend>{label}</legend>
      <div class={`tiles ${size}`}>
        {options.map((option) => (
          <label key={option} class="tile">
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            {picture(option)}
            <span class="one-line">{nameOf(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SwatchesProps {
  label: string;
  colours: string[];
  value: string | null;
  onChange: (colour: string) => void;
  /** Given where there may be no colour at all. */
  onNone?: () => void;
}

export function Swatches({ label, colours, value, onChange, onNone }: SwatchesProps) {
  const group = useId();
  const isOwn = value !== null && !colours.includes(value);
  return (
    <fieldset class="chooser">
      <legend>{label}</legend>
      <div class="swatches">
        {onNone && (
          <label class="swatch" title={words.none}>
            <input type="radio" name={group} aria-label={words.none} checked={value === null} onChange={onNone} />
            <Ban />
          </label>
        )}
        {[...new Set(colours)].map((colour) => (
          <label key={colour} class="swatch" style={{ background: colour }}>
            <input
              type="radio"
              name={group}
              aria-label={colourName(colour)}
              checked={colour === value}
              onChange={() => onChange(colour)}
            />
          </label>
        ))}
        <label
          class={isOwn ? "swatch own" : "swatch"}
          style={{ background: isOwn ? value : "" }}
          title={words.anyColour}
        >
          <input
            type="color"
            aria-label={words.anyColour}
            value={value ?? colours[0]}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
          <Pipette />
        </label>
      </div>
    </fieldset>
  );
}

/** The hue at which each name ends. */
const HUES = { red: 12, orange: 36, yellow: 65, green: 160, teal: 190, blue: 245, purple: 300, pink: 345 };

/** For someone who cannot see the swatch. */
function colourName(colour: string): string {
  const [r = 0, g = 0, b = 0] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
  const [high, low] = [Math.max(r, g, b), Math.min(r, g, b)];
  const degrees = ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
  const hue = (Object.keys(HUES) as (keyof typeof HUES)[]).find((name) => degrees < HUES[name]) ?? "red";
  const name = high - low < 0.09 ? "grey" : hue === "orange" && high < 0.78 ? "brown" : hue;
  return words.shade(words.hues[name], Math.round((high + low) * 50));
}
