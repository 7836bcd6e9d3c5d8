import { useEffect } from "preact/hooks";
import { api } from "../api/http";
import type { Answer } from "../api/protocol";
import { useRemote } from "../state/remote";

export type Mcp = Answer<"GET /api/mcp">["mcp"];

const POLL_MS = 4000;

/** Apps and bridges come and go elsewhere, so this keeps asking while it is in view. */
export function useMcp() {
  const remote = useRemote(async () => (await api("GET /api/mcp", {})).mcp);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || remote.refresh(), POLL_MS);
    return () => clearInterval(timer);
  }, [remote]);
  return remote;
}
