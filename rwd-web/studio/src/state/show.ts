import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Hello, Method, Notification, Params, Present, Render, Subject } from "../api/protocol";
import { notifications, shows } from "./account";
import type { Connection } from "./connection";
import { oneAtATime, Remote } from "./remote";

/** A mention reaches the bell a moment after its comment reaches the socket. */
const NOTICE_AFTER_MS = 1000;
const LEAST_BETWEEN_MOVES_MS = 400;

/** The place of someone who has gone to another show, and left their socket open in this one. */
export const AWAY = { section: "away" };

/** What Studio knows of one show. */
export class Show {
  readonly id: string;
  readonly userId: string;
  readonly episodes = new Remote(async () => (await this.connection.call("episodes.status", {})).episodes);
  /** Newest first. */
  readonly renders = new Remote(async () => (await this.connection.call("renders.list", {})).renders);
  /** Who else is here now. */
  readonly company = signal<Present[]>([]);
  /** Goes up whenever a script or a document may have changed, for what is derived from them to follow. */
  readonly edition = signal(0);
  readonly #pictures = new Map<string, Remote<string>>();
  readonly #firstHello: Hello;
  #place?: Params<"presence.set">;

  constructor(
    readonly connection: Connection,
    hello: Hello,
  ) {
    this.id = connection.showId;
    this.userId = hello.you.id;
    this.#firstHello = hello;
    connection.listen((notification) => this.#hear(notification));
    connection.online.subscribe((online) => {
      this.company.value = [];
      if (!online) return;
      void this.episodes.refresh();
      void this.renders.refresh();
      void this.#announcePlace();
      this.edition.value++;
      connection.call("presence.list", {}).then(this.#meet, () => {});
    });
  }

  /** The show's settings and the person's role, as they are now. */
  get hello(): Hello {
    return this.connection.hello.value ?? this.#firstHello;
  }

  may(method: Method): boolean {
    return this.hello.capabilities.includes(method);
  }

  titleOf(episode: string): string {
    return this.episodes.known.value?.find(({ id }) => id === episode)?.title ?? episode;
  }

  /** The path of a picture. */
  picture(subject: Subject): Remote<string> {
    const key = JSON.stringify(subject);
    const picture =
      this.#pictures.get(key) ?? new Remote(async () => (await this.connection.call("previews.get", subject)).path);
    this.#pictures.set(key, picture);
    return picture;
  }

  /** Tells the others where this person is. */
  moveTo(place: Params<"presence.set">): void {
    if (JSON.stringify(place) === JSON.stringify(this.#place)) return;
    this.#place = place;
    void this.#announcePlace();
  }

  readonly #announcePlace = oneAtATime(async () => {
    // It is said again on reconnecting.
    if (this.#place) await this.connection.call("presence.set", this.#place).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, LEAST_BETWEEN_MOVES_MS));
  });

  readonly #meet = ({ people }: { people: Present[] }) => {
    this.company.value = people
      .map((person) => ({ ...person, places: person.places.filter(({ section }) => section !== AWAY.section) }))
      .filter(({ id, places }) => id !== this.userId && places.length > 0);
  };

  #hear({ method, params }: Notification): void {
    const renders = this.renders.known;
    if (method === "episodes.changed" || method === "documents.changed" || method === "show.changed")
      this.edition.value++;
    if (method === "show.changed") void shows.refresh();
    if (method === "presence.changed") this.#meet(params);
    if (method === "comments.changed") setTimeout(notifications.refresh, NOTICE_AFTER_MS);
    if (method === "render.event") renders.value = withRender(renders.value ?? [], params);
    if (method === "render.deleted") renders.value = renders.value?.filter(({ render }) => render !== params.render);
  }
}

function withRender(renders: Render[], changed: Render): Render[] {
  const place = renders.findIndex(({ render }) => render === changed.render);
  return place < 0 ? [changed, ...renders] : renders.with(place, changed);
}

export const ShowContext = createContext<Show | undefined>(undefined);

export function useShow(): Show {
  const show = useContext(ShowContext);
  if (!show) throw new Error("No show is open here.");
  return show;
}
