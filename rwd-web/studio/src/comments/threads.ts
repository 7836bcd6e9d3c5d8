import { useEffect } from "preact/hooks";
import type { Thread } from "../api/protocol";
import { type Remote, useRemote } from "../state/remote";
import { useShow } from "../state/show";

/** An episode's threads, kept up to date for as long as the component is shown. */
export function useThreads(episode: string): Remote<Thread[]> {
  const { connection } = useShow();
  const threads = useRemote(
    async () => (await connection.call("comments.list", { episode })).threads,
    connection.online.value,
  );
  useEffect(
    () =>
      connection.listen(({ method, params }) => {
        if (method === "comments.changed" && params.episode === episode) void threads.refresh();
      }),
    [connection, episode, threads],
  );
  return threads;
}
