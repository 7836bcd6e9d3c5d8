import type { Signal } from "@preact/signals";

interface Props {
  label: string;
  /** The size of what lies after it, as a percentage of the page. */
  share: Signal<number>;
  least: number;
  most: number;
  isUpright?: boolean;
}

const STEP = 2;

/** An edge that can be dragged, or moved with the arrows. */
export function Divider({ label, share, least, most, isUpright }: Props) {
  const set = (percent: number) => {
    share.value = Math.round(Math.min(Math.max(percent, least), most) * 10) / 10;
  };
  const onPointerMove = ({
    currentTarget,
    pointerId,
    clientX,
    clientY,
  }: PointerEvent & { currentTarget: HTMLElement }) => {
    const page =
      currentTarget.hasPointerCapture(pointerId) && currentTarget.closest(".writing")?.getBoundingClientRect();
    if (page) set(100 * (isUpright ? (page.right - clientX) / page.width : (page.bottom - clientY) / page.height));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: STEP, ArrowUp: STEP, ArrowRight: -STEP, ArrowDown: -STEP }[event.key];
    if (!step) return;
    event.preventDefault();
    set(share.value + step);
  };
  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      aria-valuenow={share.value}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
