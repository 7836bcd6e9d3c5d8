import { useState } from "preact/hooks";
import { FormDialog } from "./Dialog";
import { TextField } from "./fields";

interface Props {
  title: string;
  advice?: string;
  label: string;
  start?: string;
  maxLength: number;
  verb: string;
  /** If it is refused, the dialog stays open and says why. */
  submit: (answer: string) => Promise<unknown>;
  onClose: () => void;
}

/** A dialog that asks for one line of text. */
export function Prompt({ label, start = "", maxLength, submit, ...dialog }: Props) {
  const [answer, setAnswer] = useState(start);
  return (
    <FormDialog {...dialog} ready={answer.trim() !== ""} submit={() => submit(answer.trim())}>
      <TextField label={label} value={answer} maxLength={maxLength} selectOnFocus onChange={setAnswer} />
    </FormDialog>
  );
}
