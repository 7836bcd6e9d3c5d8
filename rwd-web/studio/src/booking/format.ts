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

export const hours = ({ start, end }: Pick<Views.Session, "start" | "end">) =>
  start && end ? `${clock(start)}–${clock(end)}` : words.anyTime;

export const when = (booking: Pick<Views.Session, "date" | "start" | "end">) =>
  `${longDay(booking.start?.slice(0, 10) ?? booking.date)}, ${hours(booking)}`;

const style = (currency: string) => new Intl.NumberFormat(locale, { style: "currency", currency });
const unit = (currency: string) => 10 ** (style(currency).resolvedOptions().maximumFractionDigits ?? 0);

export const money = ({ amount, currency }: Money.Money) => style(currency).format(amount / unit(currency));

export const typedAmount = ({ amount, currency }: Money.Money) => String(amount / unit(currency));

/** `1,000` could be a thousand or one, so it is refused unless the currency has three decimals. */
export function minorUnits(typed: string, currency: string): number {
  const [, whole, fraction = ""] = /^(\d+)(?:[.,](\d+))?$/.exec(typed.trim()) ?? [];
  if (!whole || 10 ** fraction.length > unit(currency)) throw new Refusal("bad_amount", words.notMoney);
  return Math.round(Number(`${whole}.${fraction}`) * unit(currency));
}
