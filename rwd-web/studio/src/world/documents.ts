import { toBase64 } from "../api/bytes";
import { MAX_PICTURE_BYTES } from "../api/messages";
import type { Documents } from "../api/protocol";
import { Refusal } from "../api/refusal";
import type { Show } from "../state/show";
import { searchable } from "../text/format";
import { words } from "./words";

type Kind = "cast" | "set" | "prop";

export const PICTURE_TYPES = "image/png,image/jpeg,image/svg+xml";
/** Small, so that the socket's other requests get their turn on a slow line. */
const PART_BYTES = 1 << 20;

/** Stores a document over the one of that id or, with no id, under a new one made from `name`. Gives the id. */
export async function store<K extends Kind>(
  show: Show,
  kind: K,
  { id, name }: { id: string | null; name: string },
  document: Documents[K],
): Promise<string> {
  const { connection } = show;
  const revision = id && (await connection.call("documents.read", { kind, id })).revision;
  const stored = id ?? (await freeId(show, kind, name));
  await connection.call("documents.save", { kind, id: stored, document, revision });
  return stored;
}

async function freeId(show: Show, kind: Kind, name: string): Promise<string> {
  const { documents } = await show.connection.call("documents.list", {});
  const plain =
    searchable(name)
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 40) ?? "unnamed";
  const stem = kind === "cast" ? `char.${plain}` : plain;
  for (let number = 1; ; number++) {
    const id = number === 1 ? stem : `${stem}-${number}`;
    if (!documents.some((other) => other.kind === kind && other.id === id)) return id;
  }
}

/** Sends a file a part at a time, and gives the answer to the last. */
export async function inParts<T>(
  file: Blob,
  send: (part: { bytes: string; offset: number; more: boolean }) => Promise<T>,
): Promise<T> {
  for (let offset = 0; ; offset += PART_BYTES) {
    const bytes = await file
      .slice(offset, offset + PART_BYTES)
      .arrayBuffer()
      .catch(() => Promise.reject(new Refusal("unreadable", words.unreadable)));
    const more = offset + PART_BYTES < file.size;
    const answer = await send({ bytes: toBase64(new Uint8Array(bytes)), offset, more });
    if (!more) return answer;
  }
}

/** Gives the name by which a document uses it. */
export async function uploadPicture(show: Show, kind: "set" | "prop", file: File): Promise<string> {
  if (file.size > MAX_PICTURE_BYTES) throw new Refusal("bad_picture", words.pictureTooLarge(file.name));
  const sent = await inParts(file, (part) =>
    show.connection.call("pictures.upload", { kind, name: file.name, ...part }),
  );
  return sent.picture ?? "";
}

/** Names as they are typed in one field, with commas between. */
export function namesIn(text: string): string[] {
  return text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}
