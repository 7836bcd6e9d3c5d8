import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_THE_END = 32;

/** Attributes for a box that stays scrolled to the end of its growing content, unless the reader has scrolled back. */
export function useFollowing<Box extends HTMLElement>() {
  const ref = useRef<Box>(null);
  const isFollowing = useRef(true);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    let lastTop = 0;
    box.onscroll = () => {
      // Growth moves the end away too, but only the reader scrolls upwards.
      if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END) isFollowing.current = true;
      else if (box.scrollTop < lastTop) isFollowing.current = false;
      lastTop = box.scrollTop;
    };
    const watcher = new ResizeObserver(() => isFollowing.current && box.scrollTo(0, box.scrollHeight));
    for (const watched of [box, ...box.children]) watcher.observe(watched);
    return () => watcher.disconnect();
  }, []);

  // It scrolls, so the keyboard must be able to reach it.
  return { ref, tabIndex: 0 };
}
