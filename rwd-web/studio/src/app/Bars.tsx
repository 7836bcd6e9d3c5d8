import { CloudOff, Info, OctagonAlert, TriangleAlert, X } from "lucide-preact";
import { announcement } from "../state/account";
import type { Show } from "../state/show";
import { remembered } from "../state/stored";
import { t } from "../text";
import { IconButton } from "../ui/IconButton";

const ICONS = { info: Info, warning: TriangleAlert, critical: OctagonAlert };

const closed = remembered("closed announcement", "");

export function Announcement() {
  const banner = announcement.value;
  if (!banner || banner.id === closed.value) return null;
  const Icon = ICONS[banner.level];
  const close = () => {
    closed.value = banner.id;
  };
  return (
    <div class="notice-bar" data-level={banner.level}>
      <Icon />
      <p>{banner.text}</p>
      <IconButton icon={X} label={t.common.dismiss} onClick={close} />
    </div>
  );
}

export function Offline({ show }: { show: Show }) {
  const { connection } = show;
  const failure = connection.failure.value;
  if (!failure) return null;
  const offline = show.may("screenplays.save") ? t.connection.offline : t.connection.offlineToRead;
  return (
    <div class="notice-bar" data-level="warning">
      <CloudOff />
      <p>{failure.code === "offline" ? offline : `${offline} ${failure.message}`}</p>
      <button type="button" class="button quiet" onClick={connection.retryNow}>
        {t.connection.retryNow}
      </button>
    </div>
  );
}
