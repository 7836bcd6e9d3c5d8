import { FileUp } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useShow } from "../state/show";
import { t } from "../text";
import { Empty } from "../ui/States";
import { importFiles } from "./importing";

/** Imports files dropped anywhere in the window. */
export function DropZone() {
  const show = useShow();
  const allowed = show.may("screenplays.import");
  // How many nested elements the files are over.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    if (!allowed) return;
    const listening = new AbortController();
    const on = (name: "dragenter" | "dragleave" | "dragover" | "drop", then?: (files: FileList) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // Otherwise the browser would open the file, or the editor paste it.
        event.preventDefault();
        event.stopPropagation();
        then?.(event.dataTransfer.files);
      };
      addEventListener(name, listener, { capture: true, signal: listening.signal });
    };
    on("dragenter", () => setDepth((depth) => depth + 1));
    on("dragleave", () => setDepth((depth) => Math.max(0, depth - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      void importFiles(show, [...files]);
    });
    return () => listening.abort();
  }, [show, allowed]);

  if (depth === 0) return null;
  return (
    <div class="drop-zone">
      <Empty icon={FileUp} title={t.importing.drop} advice={t.importing.formats} />
    </div>
  );
}
