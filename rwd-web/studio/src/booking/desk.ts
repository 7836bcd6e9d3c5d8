import { signal } from "@preact/signals";
import type { Running } from "../api/messages";
import { addressOf } from "../app/route";
import { ANY_SHOW } from "../state/workspace";

export interface StaffProps {
  studio: Running.Premises;
  /** Takes what a change answers with. */
  update: (studio: Running.Premises) => void;
}

export interface Parts {
  episode: string;
  characters: string[];
}

/** What the booth was recording when someone went from it to book a studio. */
export const wantedParts = signal<{ show: string; parts: Parts }>();

export const deskAddress = (tab: string, studio?: string) => addressOf(ANY_SHOW, "studios", tab, studio);

/** Every row of a list that comes in pages. */
export async function everyPage<Page extends { nextCursor?: string | null }, Row>(
  fetch: (paging: { cursor?: string; limit: number }) => Promise<Page>,
  rowsOf: (page: Page) => Row[],
): Promise<Row[]> {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const page = await fetch({ cursor, limit: 200 });
    rows.push(...rowsOf(page));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return rows;
}
