import { signal } from "@preact/signals";
import { toBase64 } from "../api/bytes";
import { MAX_SCRIPT_BYTES } from "../api/protocol";
import { Refusal } from "../api/refusal";
import { addressOf, go } from "../app/route";
import type { Show } from "../state/show";
import { t } from "../text";
import { toast, toastFailure } from "../ui/Toasts";

export const SCRIPT_EXTENSIONS = ".fountain,.txt,.fdx,.spmd";

/** Of a new episode. */
export const FIRST_ACTION_LINE = 5;

export const importsUnderWay = signal(0);
let fresh: string | undefined;

export async function addEpisode(show: Show, file: File): Promise<string> {
  if (file.size > MAX_SCRIPT_BYTES) throw new Refusal("too_large", t.importing.tooLarge(file.name));
  const contents = await file.arrayBuffer().catch(() => {
    throw new Refusal("unreadable", t.importing.unreadable(file.name));
  });
  const bytes = toBase64(new Uint8Array(contents));
  const { episode } = await show.connection.call("screenplays.import", { name: file.name, bytes });
  await show.episodes.refresh();
  return episode;
}

/** One file opens in the editor. Several stay on the show's page, and a bad one stops no other. */
export async function importFiles(show: Show, files: File[]): Promise<void> {
  const added: string[] = [];
  importsUnderWay.value++;
  for (const file of files) await addEpisode(show, file).then((episode) => added.push(episode), toastFailure);
  importsUnderWay.value--;
  if (added.length === 0) return;
  if (files.length > 1) toast({ text: t.importing.done(added.length) });
  go(files.length > 1 ? addressOf(show, "show") : addressOf(show, "script", added[0]));
}

/** Starts an episode from a few lines that show the format, spoken by the show's own cast, and opens it. */
export async function newEpisode(show: Show, title: string): Promise<void> {
  const { documents } = await show.connection.call("documents.list", {});
  const names = new Set([
    ...documents.filter(({ kind }) => kind === "cast").map(({ name }) => name),
    ...t.episodes.extras,
  ]);
  const [one = "", other = ""] = names;
  const script = new File([`Title: ${title}\n\n${t.episodes.starter(one, other)}`], "episode.fountain");
  fresh = await addEpisode(show, script);
  go(addressOf(show, "script", fresh));
}

/** True once for an episode that was just started here, which is about to be typed into. */
export function takeFreshEpisode(episode: string): boolean {
  const isFresh = fresh === episode;
  fresh = undefined;
  return isFresh;
}

/** Makes one if the show has none. */
export async function openFirstEpisode(show: Show): Promise<void> {
  await show.episodes.refresh();
  if (show.episodes.known.value?.length === 0 && show.may("screenplays.import"))
    await newEpisode(show, t.episodes.first);
  else go(addressOf(show, "script"));
}
