// Which show is in front. It follows the address, and those that were left stay connected behind it.

import { effect, type Signal, signal } from "@preact/signals";
import { api } from "../api/http";
import type { Session } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { type Route, route } from "../app/route";
import { announceRenders } from "../renders/announce";
import { learn, ownName, shows, user } from "./account";
import { Connection } from "./connection";
import { AWAY, Show } from "./show";
import { recall, remember, remembered } from "./stored";

/** In an address, stands for whichever show is open. */
export const ANY_SHOW = { id: "~" };

type Front =
  | { state: "opening" }
  | { state: "open"; show: Show }
  | { state: "none" }
  | { state: "shut out"; name: string; why?: string }
  | { state: "failed"; failure: Refusal; retry: () => void };

const RETRY_AFTER_MS = 5000;

export const front = signal<Front>({ state: "opening" });
/** The account whose first visit this is, until they have been welcomed. */
export const newcomer = remembered<string | null>("newcomer", null);

const warm = new Map<string, { connection: Connection; show: Signal<Show | undefined> }>();
/** Stands for the latest wish to open a show, so that a slower, earlier one is dropped. */
let attempt = {};
/** The show that it was for. */
let wanted: string | undefined;

const namedShow = () => (route.value.show === ANY_SHOW.id ? undefined : route.value.show);
const placeKey = (show: string) => `place/${user.value?.id}/${show}`;

/** Where the person was when they last had the show open. */
export function lastPlaceIn(show: string): string {
  return recall<string>(placeKey(show)) ?? `#/${encodeURIComponent(show)}/show`;
}

export function followAddress(): void {
  reopen();
  addEventListener("hashchange", () => {
    const name = namedShow();
    if (name ? name !== wanted : front.value.state === "shut out") reopen();
  });
  effect(() => {
    const [now, { show, section }] = [front.value, route.value];
    if (now.state === "open" && now.show.id === show && section) remember(placeKey(show), location.hash);
  });
}

/** Tries the address's show again, as after being let into it. */
export function reopen(): void {
  void open(namedShow());
}

/** With no name, the service chooses: the show that was open last. */
async function open(name?: string): Promise<void> {
  [attempt, wanted] = [{}, name];
  const mine = attempt;
  if (name && warm.has(name)) {
    // The service keeps the open show running, and opens it next time. If it cannot be told, the socket will notice.
    api("POST /api/shows/{show}/open", { show: name }).catch(() => {});
    return bringForward(name);
  }
  front.value = { state: "opening" };
  try {
    const session = await sessionOn(name);
    if (attempt !== mine) return;
    if (!session?.show) {
      front.value = name ? { state: "shut out", name } : { state: "none" };
      return;
    }
    const { id } = session.show;
    if (!warm.has(id)) connect(id, session);
    bringForward(id);
    if (name && name !== id) readdress(id, route.value);
  } catch (error) {
    if (attempt !== mine) return;
    front.value = { state: "failed", failure: Refusal.from(error), retry: reopen };
    setTimeout(() => attempt === mine && reopen(), RETRY_AFTER_MS);
  }
}

/** Nothing, if the person is not in that show. */
async function sessionOn(name?: string): Promise<Session | undefined> {
  const unlessAbsent = (error: unknown) => {
    if (!["not_found", "bad_request"].includes(Refusal.from(error).code)) throw error;
    return undefined;
  };
  const named = name && (await api("POST /api/shows/{show}/open", { show: name }).catch(unlessAbsent));
  if (!named && name && user.value) return undefined;
  // Only this route makes a new account's demo, which may be the very show that was named.
  const session = named || (await api("GET /api/session", {}));
  learn(session);
  if (session.first) newcomer.value = session.user.id;
  return named || !name || session.show?.id === ownName(name) ? session : undefined;
}

function readdress(id: string, { section, what, detail }: Route): void {
  const parts = [id, section, what, detail].filter((part): part is string => Boolean(part));
  location.replace(`#/${parts.map(encodeURIComponent).join("/")}`);
}

function connect(id: string, session: Session): void {
  const [connection, show] = [new Connection(id, session), signal<Show>()];
  warm.set(id, { connection, show });
  connection.hello.subscribe((hello) => {
    if (!hello || show.value) return;
    show.value = new Show(connection, hello);
    announceRenders(show.value);
  });
  connection.ending.subscribe((ended) => {
    if (!ended) return;
    warm.delete(id);
    remember(placeKey(id), undefined);
    void shows.refresh();
  });
}

function bringForward(id: string): void {
  wanted = id;
  for (const [other, { connection, show }] of warm) {
    connection.setWanted(other === id);
    if (other !== id) show.peek()?.moveTo(AWAY);
  }
  const [entry, mine] = [warm.get(id), attempt];
  if (!entry) return;
  const { failure, ending, retryNow } = entry.connection;
  effect(function (this: { dispose: () => void }) {
    const [ended, failed, show] = [ending.value, failure.value, entry.show.value];
    if (attempt !== mine) this.dispose();
    else if (ended?.movedTo) readdress(ended.movedTo, route.peek());
    else if (ended) front.value = { state: "shut out", name: id, why: ended.why };
    else if (show) front.value = { state: "open", show };
    else front.value = failed ? { state: "failed", failure: failed, retry: retryNow } : { state: "opening" };
  });
}

/** For a show that this person is about to delete or leave: they are not told that they were shut out of it. */
export async function depart(leave: () => Promise<unknown>): Promise<void> {
  attempt = {};
  try {
    await leave();
  } catch (error) {
    reopen();
    throw error;
  }
  location.replace("#/");
  await Promise.all([open(), shows.refresh()]);
}

export function rejoinAll(): void {
  for (const { connection } of warm.values()) connection.rejoin();
}
