// Days, times and money as a studio has them, wherever the reader is.

import type { Money, Views } from "../api/messages";
import { Refusal } from "../api/refusal";
import { locale } from "../text";
import { words } from "./words";

const inWords = (options: Intl.DateTimeFormatOptions) => (day: string) =>
  new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" }).format(new Date(day));

export const longDay = inWords({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
export const shortDay = inWords({ weekday: "short", day: "numeric", month: "short" });
export const weekday = inWords({ weekday: "long" });

export const today = (timeZone?: string) => new Intl.DateTimeFormat("sv", { timeZone }).format(new Date());

export const plusDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

export const mondayOf = (day: string) => plusDays(day, -((new Date(day).getUTCDay() + 6) % 7));

/** The desk writes each time with the studio's offset, so its clock is there to read. */
export const clock = (time: string) => time.slice(11, 16);

type Times = Pick<Views.Session, "start" | "end"> & { anyTime?: boolean };

export const hours = ({ start, end, anyTime }: Times) => (anyTime ? words.anyTime : `${clock(start)}–${clock(end)}`);

export const when = (booking: Times) => `${longDay(booking.start.slice(0, 10))}, ${hours(booking)}`;

/** By ISO 4217, as the desk counts. Browsers go by custom instead, which has no fractions of a forint or a rupiah. */
const UNUSUAL_DECIMALS = [
  [0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"],
  [3, "BHD IQD JOD KWD LYD OMR TND"],
  [4, "CLF UYW"],
] as const;
const decimals = (currency: string) => UNUSUAL_DECIMALS.find(([, codes]) => codes.includes(currency))?.[0] ?? 2;
const unit = (currency: string) => 10 ** decimals(currency);

export function money({ amount, currency }: Money.Money): string {
  const style = { style: "currency", currency, maximumFractionDigits: decimals(currency) } as const;
  return new Intl.NumberFormat(locale, style).format(amount / unit(currency));
}

export const typedAmount = ({ amount, currency }: Money.Money) => String(amount / unit(currency));

/** `1,000` could be a thousand or one, so it is refused unless the currency has three decimals. */
export function minorUnits(typed: string, currency: string): number {
  const [, whole, fraction = ""] = /^(\d+)(?:[.,](\d+))?$/.exec(typed.trim()) ?? [];
  if (!whole || 10 ** fraction.length > unit(currency)) throw new Refusal("bad_amount", words.notMoney);
  return Math.round(Number(`${whole}.${fraction}`) * unit(currency));
}
