import { useEffect } from "preact/hooks";
import type { Result } from "../api/protocol";
import { Remote } from "../state/remote";
import { type Show, useShow } from "../state/show";

export type Catalogue = Result<"world.catalogue">;

/** Makes a hook for something that is fetched once for a show, and again whenever a script or a document changes. */
export function listing<T>(fetch: (show: Show) => Promise<T>, { follows = true } = {}): () => Remote<T> {
  const kept = new WeakMap<Show, Remote<T>>();
  return function useListing() {
    const show = useShow();
    const remote = kept.get(show) ?? new Remote(() => fetch(show));
    kept.set(show, remote);
    useEffect(
      () => show.edition.subscribe(() => void ((follows || !remote.known.peek()) && remote.refresh())),
      [show, remote],
    );
    return remote;
  };
}

export const useCatalogue = listing((show) => show.connection.call("world.catalogue", {}), { follows: false });

export const useCast = listing(async (show) => (await show.connection.call("cast.list", {})).characters);
