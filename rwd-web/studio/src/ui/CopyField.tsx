import { Check, Copy } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../text";
import { Field } from "./fields";

/** Text to take elsewhere, beside a button that copies it. */
export function CopyField({ label, hint, value }: { label: string; hint?: string; value: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    // Without HTTPS there is no clipboard, and it is left selected for the person to copy.
    field.current?.select();
    navigator.clipboard?.writeText(value).then(
      () => setCopied(value),
      () => {},
    );
  };
  return (
    <Field label={label} hint={hint}>
      {(links) => (
        <div class="copy-field">
          <input {...links} ref={field} class="input" readOnly value={value} />
          <button type="button" class="button" onClick={copy}>
            {copied === value ? <Check /> : <Copy />}
            {copied === value ? t.common.copied : t.common.copy}
          </button>
        </div>
      )}
    </Field>
  );
}
