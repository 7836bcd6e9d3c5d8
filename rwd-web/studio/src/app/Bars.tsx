import { CloudOff, Info, OctagonAlert, TriangleAlert, X } from "lucide-preact";
import { announcement } from "../state/account";
import type { Connection } from "../state/connection";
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

export function Offline({ connection }: { connection: Connection }) {
  if (!connection.failure.value) return null;
  return (
    <div class="notice-bar" data-level="warning">
      <CloudOff />
      <p>{t.connection.offline}</p>
      <button type="button" class="button quiet" onClick={connection.retryNow}>
        {t.connection.retryNow}
      </button>
    </div>
  );
}
