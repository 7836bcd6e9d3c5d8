// What the service says of the person's keys. A key itself is sent once, and never comes back.

import { useEffect } from "preact/hooks";
import { api } from "../../api/http";
import type { Answer } from "../../api/protocol";
import { Remote } from "../../state/remote";
import type { Vendor } from "../doors";

type Claude = Answer<"GET /api/claude">["claude"];
export type KeyState = Answer<"GET /api/voices">["voices"] & Partial<Claude>;

const STATES: Record<Vendor, Remote<KeyState>> = {
  claude: new Remote<KeyState>(async () => (await api("GET /api/claude", {})).claude),
  voices: new Remote<KeyState>(async () => (await api("GET /api/voices", {})).voices),
};

/** Asked for again each time that it is shown, since spending moves. */
export function useKey(vendor: Vendor): Remote<KeyState> {
  useEffect(() => void STATES[vendor].refresh(), [vendor]);
  return STATES[vendor];
}

export async function keepKey(vendor: Vendor, key: string, workspace: string): Promise<void> {
  STATES[vendor].known.value =
    vendor === "claude"
      ? (await api("POST /api/claude/key", { key, workspace: workspace || undefined })).claude
      : (await api("POST /api/voices/key", { key })).voices;
}

export async function removeKey(vendor: Vendor): Promise<void> {
  STATES[vendor].known.value =
    vendor === "claude"
      ? (await api("DELETE /api/claude/key", {})).claude
      : (await api("DELETE /api/voices/key", {})).voices;
}
