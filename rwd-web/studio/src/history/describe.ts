import type { Commit } from "../api/protocol";
import type { Show } from "../state/show";
import { words } from "./words";

export const isScript = (file: string) => file.endsWith(".fountain");

/** What a file is to a writer. */
function nameOf(show: Show, file: string): string {
  const [folder = "", second = "", third] = file.split("/");
  if (file === "show.json") return words.parts.about;
  if (file === "memory.json") return words.parts.memory;
  if (folder === "episodes" && third) {
    const title = show.titleOf(second);
    if (isScript(file)) return title;
    return `${third.includes(".takes") ? words.parts.takes : words.parts.overrides} ${title}`;
  }
  const isDocument = folder === "cast" || folder === "sets" || folder === "props";
  return isDocument ? `${words.parts[folder]} ${second.replace(/^char\.|\.json$/g, "")}` : file;
}

/** By its script if it has one, else by its first file. */
export function describe(show: Show, files: Commit["files"]): string {
  const main = files.find(({ file }) => isScript(file)) ?? files[0];
  if (!main) return "";
  const verb = words.changes[main.change as keyof typeof words.changes];
  return [verb, nameOf(show, main.file), files.length > 1 && words.more(files.length - 1)].filter(Boolean).join(" ");
}
