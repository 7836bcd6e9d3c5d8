import { signal } from "@preact/signals";
import { CircleAlert, CircleCheck, X } from "lucide-preact";
import { Refusal } from "../api/refusal";
import { t } from "../text";

interface Toast {
  text: string;
  /** Bad news stays until it is dismissed. */
  bad?: boolean;
  link?: { label: string; href: string };
}

const MOST_AT_ONCE = 4;
const GOOD_NEWS_MS = 10_000;
const toasts = signal<Toast[]>([]);

function dismiss(gone: Toast): void {
  toasts.value = toasts.value.filter((shown) => shown !== gone);
}

export function toast(news: Toast): void {
  toasts.value = [...toasts.value.filter(({ text }) => text !== news.text), news].slice(-MOST_AT_ONCE);
  if (!news.bad) setTimeout(dismiss, GOOD_NEWS_MS, news);
}

export function toastFailure(error: unknown): void {
  toast({ text: Refusal.from(error).message, bad: true });
}

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((shown) => (
        <div key={shown.text} class="toast card" role={shown.bad ? "alert" : undefined}>
          {shown.bad ? <CircleAlert class="danger" /> : <CircleCheck />}
          <p>{shown.text}</p>
          {shown.link && (
            <a class="button" href={shown.link.href} onClick={() => dismiss(shown)}>
              {shown.link.label}
            </a>
          )}
          <button type="button" class="button quiet" aria-label={t.common.dismiss} onClick={() => dismiss(shown)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
