import { useState } from "preact/hooks";
import { api } from "../api/http";
import { Refusal } from "../api/refusal";
import { useShow } from "../state/show";
import { FailureNote, useAction } from "../ui/action";
import { Select, TextField } from "../ui/fields";
import { Spinner } from "../ui/States";
import { type GivenRole, ROLES } from "./roles";
import { words } from "./words";

export function Invite({ onSent }: { onSent: () => Promise<void> }) {
  const show = useShow();
  const [emails, setEmails] = useState("");
  const [role, setRole] = useState<GivenRole>("editor");
  const [note, setNote] = useState("");
  const [sent, setSent] = useState(0);
  const { busy, failure, run } = useAction();

  const send = async () => {
    setSent(0);
    // One whose mail failed is refused, and yet kept.
    const { invitations, refused } = await api("POST /api/shows/{show}/invitations", {
      show: show.id,
      emails,
      role,
      note,
    }).finally(onSent);
    setSent(invitations.length);
    // Those that were refused stay in the field, to be mended.
    setEmails(refused.map(({ email }) => email).join(", "));
    const reasons = refused.map(({ email, error, message }) => `${email}: ${Refusal.told(error, message).message}`);
    if (reasons.length > 0) throw new Refusal("refused", reasons.join(" "));
    setNote("");
  };
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    if (!busy) void run(send);
  };

  return (
    <form class="invite" onSubmit={onSubmit}>
      <TextField label={words.emails} placeholder={words.emailsExample} bare value={emails} onChange={setEmails} />
      <Select label={words.role} bare options={ROLES} value={role} onChange={setRole} />
      <button type="submit" class="button primary" disabled={!emails.trim()}>
        {busy && <Spinner />}
        {words.invite}
      </button>
      {emails.trim() && (
        <TextField label={words.note} placeholder={words.note} bare rows={2} value={note} onChange={setNote} />
      )}
      <p class={sent > 0 && !emails ? "success" : "soft"} role="status">
        {sent > 0 && !emails ? words.invited(sent) : words.abilities[role]}
      </p>
      <FailureNote failure={failure} />
    </form>
  );
}
