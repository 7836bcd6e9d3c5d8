import { locale } from ".";

const MOMENT = new Intl.DateTimeFormat(locale, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
const PERCENT = new Intl.NumberFormat(locale, { style: "percent", roundingMode: "floor" });

/** `1:05`, or `1:02:05`. Rounded down, as a video player has it. */
export function duration(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (part: number) => String(part).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** `40 sec`, or `3 min`: about how long something will take. */
export function roughly(seconds: number): string {
  const [amount, unit] =
    seconds < 90 ? [seconds, "second"] : seconds < 5400 ? [seconds / 60, "minute"] : [seconds / 3600, "hour"];
  return amount.toLocaleString(locale, { style: "unit", unit, maximumFractionDigits: unit === "hour" ? 1 : 0 });
}

export const moment = (timestamp: string) => MOMENT.format(new Date(timestamp));

export const percent = (share: number) => PERCENT.format(share);

/** The first letter as a reader sees it, accents and all. */
export function initial(name: string): string {
  return new Intl.Segmenter(locale).segment(name).containing(0)?.segment.toLocaleUpperCase(locale) ?? "";
}

/** For matching what is typed, whatever its case and accents. */
export const searchable = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const RELATIVE = new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" });
const DAY = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });

export const day = (timestamp: string) => DAY.format(new Date(timestamp));

/** `5 min ago`, for as long as that says more than the date would. */
export function ago(timestamp: string, now = Date.now()): string {
  const minutes = Math.floor((now - Date.parse(timestamp)) / 60_000);
  if (minutes < 1) return RELATIVE.format(0, "second");
  if (minutes < 60) return RELATIVE.format(-minutes, "minute");
  return minutes < 24 * 60 ? RELATIVE.format(-Math.floor(minutes / 60), "hour") : moment(timestamp);
}
