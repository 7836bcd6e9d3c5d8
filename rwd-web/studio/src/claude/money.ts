import { locale } from "../text";

const CENT = 0.01;
const DOLLARS = new Intl.NumberFormat(locale, { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol" });

/** What cost anything is never shown as nothing. */
export const dollars = (usd: number) => (usd > 0 && usd < CENT ? `< ${DOLLARS.format(CENT)}` : DOLLARS.format(usd));
