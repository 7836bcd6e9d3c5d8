import { type Catalogue, en } from "./en";
import { es } from "./es";

const CATALOGUES = { en, es } satisfies Record<string, Catalogue>;
type Language = keyof typeof CATALOGUES;

const languageOf = (locale: string) => locale.toLowerCase().split("-")[0] ?? "";

// Chromium in a POSIX locale offers `en-US@posix`, which `Intl` refuses.
const offered = navigator.languages.map((locale) => locale.replace(/@.*/, ""));

/** The first of the browser's locales that Studio speaks, with its region: `es-MX` has its own dates. */
export const locale = offered.find((locale) => languageOf(locale) in CATALOGUES) ?? "en";
export const language = languageOf(locale) as Language;

/** Every word that Studio itself says. */
export const t: Catalogue = CATALOGUES[language];
