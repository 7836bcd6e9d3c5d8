import { Upload } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Spinner } from "../ui/States";

interface Props {
  label: string;
  accept: string;
  busy?: boolean;
  disabled?: boolean;
  onPick: (file: File) => void;
}

export function FileButton({ label, accept, busy, disabled, onPick }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) onPick(input.files[0]);
    // So that the same file can be picked again once it is mended.
    input.value = "";
  };
  return (
    <>
      <input ref={picker} type="file" accept={accept} hidden onChange={onChange} />
      <button type="button" class="button" disabled={disabled} onClick={() => busy || picker.current?.click()}>
        {busy ? <Spinner /> : <Upload />}
        {label}
      </button>
    </>
  );
}
