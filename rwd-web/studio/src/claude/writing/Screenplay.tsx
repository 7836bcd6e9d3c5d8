import "@fontsource/courier-prime/400.css";
import "@fontsource/courier-prime/700.css";
import { kindsOf } from "../../script/editor/fountain";

/** Fountain laid out for reading, as the editor would have it. */
export function Screenplay({ text, opensScript = false }: { text: string; opensScript?: boolean }) {
  return (
    <div class="claude-screenplay">
      {text
        .trim()
        .split(/\n\s*\n/)
        .map((paragraph, place) => {
          const lines = paragraph.split("\n");
          const kinds = kindsOf(lines, { opensScript: opensScript && place === 0 });
          return (
            <p key={place}>
              {lines.map((line, at) => (
                <span key={at} data-kind={kinds[at]}>
                  {line}
                </span>
              ))}
            </p>
          );
        })}
    </div>
  );
}
