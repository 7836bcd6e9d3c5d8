import { percent } from "../text/format";
import { Slider, Switch } from "../ui/fields";
import { Swatches, Tiles } from "../world/choosers";
import type { Catalogue } from "../world/listing";
import { Sketch, type Subject } from "../world/Sketch";
import { words as shared } from "../world/words";
import type { Look } from "./character";
import { nameOfPart } from "./names";
import { words } from "./words";

type FieldOf<Value> = { [Field in keyof Look]: Look[Field] extends Value ? Field : never }[keyof Look];
type Worded = FieldOf<string | null>;
type Crop = Extract<Subject, { of: "character" }>["crop"];

const palette = (colours: string) => colours.split(" ").map((digits) => `#${digits}`);
const SKINS = palette("fcd9c0 f7c29b eebb90 e3ab78 cf8f5e bd7c50 ad6c45 935a3c 74452f b9c4d2 9ccb7e e8964e");
const HAIR = palette("33203a 4a2c34 5e3630 8a5236 a8683a c4572e e9b552 aaa3b4 e4deee f291a6 58a8d8 4c9a5a");
const EYES = palette("5e3630 7a4526 8a5a26 4f8050 3d7f8f 4a7fb0 6f7896");
const BRIGHT = palette("c53d48 e8604c f08a3c f4b73c 9bb84a 4c9a5a 1f8f8a 58a8d8 3d63b0 9a70d0 f291a6 f6ead4 33304f");
const SOBER = palette("33304f 35476e 3f6fa8 4a5a6a 1f7f7c 553050 6b3d36 6b4a48 a8622f 8a7358 c53d48 f6ead4");
const LIPS = palette("c2384a a8485c e07f62 e88aa0 553050");
const METALS = palette("f6c14e b9c4d2 dd935e 4a2a3f c53d48 1f8f8a");

const SHORN = { hair: "none", facialHair: null, lipstick: null, earrings: null, freckles: false, wrinkles: false };

interface Props {
  tab: "body" | "face" | "hair" | "clothes" | "extras";
  catalogue: Catalogue;
  look: Look;
  change: (fields: Partial<Look>) => void;
}

export function LookControls({ tab, catalogue: { parts, creatures }, look, change }: Props) {
  /** Each choice is shown on this very character, less whatever would hide it. */
  const part = (field: Worded, crop: Crop, { optional = false, without = {} as Partial<Look> } = {}) => (
    <Tiles
      label={words.fields[field]}
      options={[...(optional ? [null] : []), ...(parts[field] ?? [])]}
      value={look[field]}
      nameOf={(name) => (name === null ? shared.none : nameOfPart(name))}
      picture={(name) => (
        <Sketch of={{ of: "character", look: { ...look, ...without, [field]: name }, crop }} width={96} />
      )}
      onChange={(name) => change({ [field]: name })}
    />
  );
  /** A creature starts without a person's hair, and a person with some. */
  const withHead = (head: string): Partial<Look> => {
    if (creatures.includes(head) === creatures.includes(look.head)) return { head };
    return creatures.includes(head) ? { head, ...SHORN } : { head, hair: look.hair === "none" ? "crop" : look.hair };
  };
  const heads = (label: string, options: string[]) => (
    <Tiles
      {...{ label, options }}
      value={look.head}
      nameOf={nameOfPart}
      picture={(head) => (
        <Sketch of={{ of: "character", look: { ...look, hat: null, ...withHead(head) }, crop: "head" }} width={96} />
      )}
      onChange={(head) => change(withHead(head))}
    />
  );
  const colour = (field: Worded, colours: string[], { optional = false } = {}) => (
    <Swatches
      label={words.fields[field]}
      colours={colours}
      value={look[field]}
      onChange={(colour) => change({ [field]: colour })}
      onNone={optional ? () => change({ [field]: null }) : undefined}
    />
  );
  const amount = (field: FieldOf<number>, min: number, max: number) => (
    <Slider
      {...{ min, max }}
      label={words.fields[field]}
      step={0.01}
      value={look[field]}
      reading={percent(look[field] + 0.001)}
      onChange={(value) => change({ [field]: value })}
    />
  );
  const toggle = (field: FieldOf<boolean>) => (
    <Switch label={words.fields[field]} value={look[field]} onChange={(value) => change({ [field]: value })} />
  );

  switch (tab) {
    case "body":
      return (
        <>
          {colour("skin", SKINS)}
          {part("build", "figure")}
          {amount("height", 0.8, 1.2)}
          {heads(words.fields.head, parts.head?.filter((head) => !creatures.includes(head)) ?? [])}
          {heads(words.creatures, creatures)}
        </>
      );
    case "face":
      return (
        <>
          {part("eyes", "face", { without: { glasses: null } })}
          {colour("eyeColour", EYES)}
          {part("nose", "face", { without: { glasses: null } })}
          <div class="cast-pairs">
            {amount("eyeSize", 0.7, 1.2)}
            {amount("eyeSpacing", 0.85, 1.15)}
            {amount("browWeight", 0.5, 2)}
            {amount("mouthWidth", 0.8, 1.2)}
            {toggle("lashes")}
            {toggle("freckles")}
            {toggle("wrinkles")}
          </div>
          {colour("lipstick", LIPS, { optional: true })}
        </>
      );
    case "hair":
      return (
        <>
          {colour("hairColour", HAIR)}
          {part("hair", "head", { without: { hat: null } })}
          {part("facialHair", "head", { optional: true })}
        </>
      );
    case "clothes":
      return (
        <>
          {part("outfit", "clothes", { without: { neckwear: null } })}
          {colour("top", BRIGHT)}
          {colour("bottom", SOBER)}
          {colour("accent", BRIGHT)}
          {colour("shoes", SOBER)}
        </>
      );
    case "extras":
      return (
        <>
          {part("hat", "head", { optional: true })}
          {look.hat && colour("hatColour", BRIGHT)}
          {part("glasses", "face", { optional: true })}
          {look.glasses && colour("glassesColour", METALS)}
          {part("neckwear", "collar", { optional: true })}
          {colour("earrings", METALS, { optional: true })}
        </>
      );
  }
}
