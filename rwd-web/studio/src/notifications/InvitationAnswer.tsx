import { api } from "../api/http";
import { addressOf, go, route } from "../app/route";
import { invitations, shows } from "../state/account";
import { reopen } from "../state/workspace";
import { t } from "../text";
import { FailureNote, useAction } from "../ui/action";

export function InvitationAnswer({ id, onAccepted }: { id: string; onAccepted?: () => void }) {
  const { busy, failure, run } = useAction();
  const accept = async () => {
    const { show } = await api("POST /api/invitations/{id}/accept", { id });
    if (route.value.show === show.id) reopen();
    else go(addressOf(show, "show"));
    onAccepted?.();
    await Promise.all([shows.refresh(), invitations.refresh()]);
  };
  const decline = () => api("POST /api/invitations/{id}/decline", { id }).then(invitations.refresh);
  return (
    <>
      <FailureNote failure={failure} />
      <div class="actions">
        <button type="button" class="button" disabled={busy} onClick={() => run(decline)}>
          {t.common.decline}
        </button>
        <button type="button" class="button primary" disabled={busy} onClick={() => run(accept)}>
          {t.common.accept}
        </button>
      </div>
    </>
  );
}
