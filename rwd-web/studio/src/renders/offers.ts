// The ways in which an episode can be rendered, each with how long it would take.

import { Clapperboard, Laptop } from "lucide-preact";
import { api } from "../api/http";
import { FRAMES_PER_SECOND, type Quality } from "../api/protocol";
import { useRemote } from "../state/remote";
import type { Show } from "../state/show";
import { t } from "../text";
import { roughly } from "../text/format";
import type { MenuItem } from "../ui/Menu";

const QUALITIES = Object.keys(t.renders.qualities) as Quality[];

interface Offers {
  items: MenuItem[];
  /** What else the person should know before choosing. */
  note: string;
  refresh: () => Promise<void>;
}

/** The service is offered even while there is no estimate. */
export function useOffers(
  show: Show,
  episode: string,
  seconds: number | undefined,
  start: (quality: Quality, runner?: string) => unknown,
): Offers {
  const mayRender = show.may("renders.start");
  const frames = Math.round((seconds ?? 0) * FRAMES_PER_SECOND);
  const ask = (quality: Quality) => api("GET /api/renders/estimate", { show: show.id, episode, quality, frames });
  const isEstimable = mayRender && frames > 0;
  const { known, refresh } = useRemote(async () => (isEstimable ? Promise.all(QUALITIES.map(ask)) : []), isEstimable);
  const estimates = (known.value ?? []).map(({ estimate }) => estimate);
  const about = (seconds: number) => t.renders.about(roughly(seconds));

  const onService = QUALITIES.map((quality, at): MenuItem => {
    const here = estimates[at]?.here;
    return {
      icon: Clapperboard,
      label: t.renders.qualities[quality],
      hint: t.renders.qualityAdvice[quality],
      aside: here && about(here.seconds + here.waitSec),
      choose: () => start(quality),
    };
  });
  const onRunner = estimates.flatMap(({ quality, runner }): MenuItem[] => {
    if (!runner?.seconds) return [];
    const label = t.renders.on(t.renders.qualities[quality], runner.name);
    const choose = () => start(quality, runner.id);
    return [{ icon: Laptop, label, hint: t.renders.onAdvice, aside: about(runner.seconds), choose }];
  });
  const { here, runner } = estimates[0] ?? {};
  const notes = [here?.ahead && t.renders.shared(here.ahead), runner && !runner.online && t.renders.away(runner.name)];
  return { items: mayRender ? [...onService, ...onRunner] : [], note: notes.filter(Boolean).join(" "), refresh };
}
