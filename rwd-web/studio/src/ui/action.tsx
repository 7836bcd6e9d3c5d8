import { useState } from "preact/hooks";
import { Refusal } from "../api/refusal";

/** Something that a person sets going, which takes a moment and may be refused. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Refusal>();
  /** Resolves to whether it worked. */
  const run = async (work: () => Promise<unknown>): Promise<boolean> => {
    setBusy(true);
    setFailure(undefined);
    try {
      await work();
      return true;
    } catch (error) {
      setFailure(Refusal.from(error));
      return false;
    } finally {
      setBusy(false);
    }
  };
  return { busy, failure, run };
}

export function FailureNote({ failure }: { failure?: { message: string } }) {
  if (!failure) return null;
  return (
    <p class="note danger" role="alert">
      {failure.message}
    </p>
  );
}
