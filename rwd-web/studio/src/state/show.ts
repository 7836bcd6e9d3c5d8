import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Hello, Method, Notification, Render, Subject, User } from "../api/protocol";
import type { Connection } from "./connection";
import { Remote } from "./remote";

/** What Studio knows of the open show. */
export class Show {
  readonly id: string;
  readonly userId: string;
  readonly episodes = new Remote(async () => (await this.connection.call("episodes.status", {})).episodes);
  /** Newest first. */
  readonly renders = new Remote(async () => (await this.connection.call("renders.list", {})).renders);
  /** Goes up whenever a script or a document may have changed, for what is derived from them to follow. */
  readonly edition = signal(0);
  readonly #pictures = new Map<string, Remote<string>>();

  constructor(
    readonly connection: Connection,
    readonly hello: Hello,
    user: User,
  ) {
    this.id = connection.showId;
    this.userId = user.id;
    connection.listen((notification) => this.#hear(notification));
    connection.online.subscribe((online) => {
      if (!online) return;
      void this.episodes.refresh();
      void this.renders.refresh();
      this.edition.value++;
    });
  }

  may(method: Method): boolean {
    return this.connection.hello.value?.capabilities.includes(method) ?? false;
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

  #hear({ method, params }: Notification): void {
    if (method === "episodes.changed" || method === "documents.changed" || method === "show.changed")
      this.edition.value++;
    if (method === "render.event") this.renders.known.value = withRender(this.renders.known.value ?? [], params);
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
