import type { Notification, Result } from "../../api/protocol";

export type Transcript = Result<"chat.read">;
export type Entry = Transcript["entries"][number];
export type ChatEvent = Extract<Notification, { method: "chat.event" }>["params"];

/** The chat as it stands after one more event. */
export function withEvent({ entries }: Transcript, event: ChatEvent): Transcript {
  const goesOn = (entry: Entry, earlier = entries) => ({ entries: [...earlier, entry], turn: event.turn });
  const ends = (...last: Entry[]) => ({ entries: [...entries, ...last], turn: null });
  switch (event.state) {
    case "started":
      return goesOn({ kind: "you", text: event.text });
    case "text": {
      const last = entries.at(-1);
      if (last?.kind !== "claude") return goesOn({ kind: "claude", text: event.text });
      return goesOn({ kind: "claude", text: last.text + event.text }, entries.slice(0, -1));
    }
    case "tool":
      return goesOn({ kind: "tool", tool: event.tool, subject: event.subject, failed: event.failed });
    case "done":
      return event.stopped ? ends({ kind: "stopped" }) : ends();
    case "failed":
      return ends({ kind: "failure", code: event.code, message: event.message });
  }
}
