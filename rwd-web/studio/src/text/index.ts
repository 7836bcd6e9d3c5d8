import { en } from "./en";
import { es } from "./es";

export const LANGUAGES = { en: "English", es: "Español" };
export type Language = keyof typeof LANGUAGES;

const languageOf = (locale: string) => locale.toLowerCase().split("-")[0] ?? "";

// Chromium in a POSIX locale offers `en-US@posix`, which `Intl` refuses.
const offered = navigator.languages.map((locale) => locale.replace(/@.*/, ""));

/** The service writes the person's own choice into the page. It holds until the page is loaded again. */
const chosen = document.documentElement.dataset.language ?? "";

export const language = ([chosen, ...offered].map(languageOf).find((code) => code in LANGUAGES) ?? "en") as Language;
/** With the browser's region: `es-MX` has its own dates. */
export const locale = offered.find((locale) => languageOf(locale) === language) ?? language;

/** One folder's words, in the person's language. The English ones set the shape, so none can go untranslated. */
export function translated<Words>(english: Words, spanish: NoInfer<Words>): Words {
  return language === "es" ? spanish : english;
}

export { counted } from "./counted";

/** The words of the frame, and those that every folder may use. */
export const t = translated(en, es);
