import { signal } from "@preact/signals";

const query = matchMedia("(width < 52rem)");

/** Whether the window has a phone's layout. */
export const isNarrow = signal(query.matches);
query.onchange = () => {
  isNarrow.value = query.matches;
};
