import { addressOf, route } from "../app/route";
import type { Show } from "../state/show";
import { t } from "../text";
import { toast } from "../ui/Toasts";

/** Tells of each render that ends, in whichever show, unless its script's page is showing that already. */
export function announceRenders(show: Show): void {
  show.connection.listen(({ method, params: render }) => {
    if (method !== "render.event") return;
    const { show: named, section, what } = route.value;
    if (named === show.id && section === "script" && what === render.episode) return;
    const title = show.titleOf(render.episode);
    if (render.state === "failed") toast({ text: `${title}: ${t.renders.failed(render.message)}`, bad: true });
    if (render.state === "done") {
      const link = { label: t.renders.watch, href: addressOf(show, "watch", render.render) };
      toast({ text: t.renders.ready(title), link });
    }
  });
}
