// What to offer for the line that is being typed.

export interface Vocabulary {
  names: string[];
  places: string[];
  times: string[];
  moods: string[];
}

export interface Suggestions {
  /** The column from which an option replaces what was typed. */
  from: number;
  options: string[];
}

const HEADING = /^(?:INT\.?\/EXT|INT|EXT|I\/E|EST)\.? +/i;
const BEFORE_TIME = / [-–—] +(?!.* [-–—] )/;

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();

/** The place that a scene heading names. */
export const placeOf = (heading: string) =>
  heading.replace(HEADING, "").split(BEFORE_TIME)[0]?.trim().toUpperCase() ?? "";

/** `known` is asked only if the line could be any of these, as it reads the whole script. */
export function suggest(typed: string, opensParagraph: boolean, known: () => Vocabulary): Suggestions | undefined {
  const among = (from: number, all: string[]) => {
    const begun = typed.slice(from);
    const options = [...new Set(all)].filter((option) => plain(option).startsWith(plain(begun)));
    // After a whole name, Enter must go on to the next line.
    return options.length > 0 && !options.includes(begun) ? { from, options } : undefined;
  };
  if (!opensParagraph)
    return /^\([^)]*$/.test(typed)
      ? among(
          1,
          known().moods.map((mood) => `${mood})`),
        )
      : undefined;
  const [heading, time] = [HEADING.exec(typed), BEFORE_TIME.exec(typed)];
  if (heading && time) return among(time.index + time[0].length, known().times);
  if (heading) return among(heading[0].length, known().places);
  // `Otto` is the start of an action. `OTTO` and `otto` are the start of a speech.
  const isOneCase = typed === typed.toUpperCase() || typed === typed.toLowerCase();
  return /^\p{L}.{0,30}$/u.test(typed) && isOneCase ? among(0, [...known().names, "INT. ", "EXT. "]) : undefined;
}
