// The person who is signed in, and what is theirs whichever show is open.

import { signal } from "@preact/signals";
import { api, desk } from "../api/http";
import type { Answer, User } from "../api/protocol";
import { Remote } from "./remote";

type Me = Answer<"GET /api/me">;

const POLL_MS = 30_000;
const MOST_NOTIFICATIONS = "50";

export const user = signal<User>();
export const announcement = signal<Me["announcement"]>();
export const shows = new Remote(async () => (await api("GET /api/shows", {})).shows);
export const invitations = new Remote(async () => (await api("GET /api/invitations", {})).invitations);
/** Their places at recording studios. */
export const orgs = new Remote(() => desk("list_my_orgs", {}));
export const notifications = new Remote(() => api("GET /api/notifications", { limit: MOST_NOTIFICATIONS }));

export function learn(me: Me): void {
  // Someone else has signed in, in another tab. Nothing held here may be saved in their name.
  if (user.value && user.value.id !== me.user.id) {
    location.reload();
    return;
  }
  user.value = me.user;
  announcement.value = me.announcement;
}

/** A show's name as this person's own addresses have it: without the owner, if that is them. */
export function ownName(key: string): string {
  const prefix = `${user.value?.id}~`;
  return key.startsWith(prefix) ? key.slice(prefix.length) : key;
}

/** Nothing pushes these, so they are asked for now and then, while the page is in view. Returns a way to stop. */
export function keepAccountFresh(): () => void {
  const poll = () => {
    if (document.hidden) return;
    void notifications.refresh();
    // A failure is the connection's to report.
    api("GET /api/me", {}).then(learn, () => {});
  };
  const timer = setInterval(poll, POLL_MS);
  addEventListener("focus", poll);
  void Promise.all([shows.refresh(), invitations.refresh(), orgs.refresh(), notifications.refresh()]);
  return () => {
    clearInterval(timer);
    removeEventListener("focus", poll);
  };
}
