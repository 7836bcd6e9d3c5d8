import { useEffect, useRef, useState } from "preact/hooks";
import type { Params, Result } from "../../api/protocol";
import { useShow } from "../../state/show";
import { useAction } from "../../ui/action";
import { toastFailure } from "../../ui/Toasts";

/** It has only its text while it is arriving, or if it never finished. */
export type Written = Pick<Result<"assist.write">, "text"> & Partial<Result<"assist.write">>;

export type Writer = ReturnType<typeof useWriter>;

/** One piece of writing at a time, streamed. Leaving stops it, so that nothing unseen is paid for. */
export function useWriter(earlier?: Written) {
  const { connection } = useShow();
  const [written, setWritten] = useState(earlier);
  const { busy, failure, run } = useAction();
  const isUnderWay = useRef(false);

  useEffect(
    () => () => {
      if (isUnderWay.current) connection.call("chat.stop", {}).catch(() => {});
    },
    [connection],
  );

  const write = async (request: Params<"assist.write">) => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setWritten({ text: "" });
    const stopListening = connection.listen(({ method, params }) => {
      if (method === "assist.event") setWritten((soFar) => ({ text: (soFar?.text ?? "") + params.text }));
    });
    await run(async () => setWritten(await connection.call("assist.write", request)));
    stopListening();
    isUnderWay.current = false;
    setWritten((last) => (last?.text ? last : undefined));
  };

  return {
    written,
    busy,
    failure,
    write,
    stop: () => connection.call("chat.stop", {}).catch(toastFailure),
    discard: () => run(async () => setWritten(undefined)),
  };
}
