import "@fontsource/courier-prime/400.css";
import "../history/history.css";
import { useMemo } from "preact/hooks";
import { Patch } from "../history/Version";
import { choicesIn, linesOf, patchBetween } from "./differences";

const CONTEXT_LINES = 3;

interface Props {
  before: string | null;
  after: string;
  isDocument?: boolean;
}

export function Comparison({ before, after, isDocument }: Props) {
  const patch = useMemo(() => {
    const read = isDocument ? choicesIn : linesOf;
    return patchBetween(read(before), read(after), isDocument ? 0 : CONTEXT_LINES);
  }, [before, after, isDocument]);
  return <Patch patch={patch} />;
}
