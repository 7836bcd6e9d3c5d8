import { keyFaces } from "../app/commands";

export function Keys({ keys }: { keys: string }) {
  return (
    <span class="keys" aria-hidden="true">
      {keyFaces(keys).map((face) => (
        <kbd key={face}>{face}</kbd>
      ))}
    </span>
  );
}
