const KEEP_MS = 60_000;

/** Has the browser save a file that was made here. */
export function download(file: File): void {
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
