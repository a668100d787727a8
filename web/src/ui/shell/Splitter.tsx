import { signal } from "@preact/signals";
import { clamp } from "../boxes";

const [LEAST, EVEN, MOST] = [30, 51, 75];

/** The share of the width that goes to the pages, in per cent. */
export const split = signal(EVEN);

export function Splitter() {
  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent) {
    const bar = currentTarget as HTMLElement;
    const { left, width } = (bar.parentElement as HTMLElement).getBoundingClientRect();
    if (bar.hasPointerCapture(pointerId)) split.value = clamp((100 * (clientX - left)) / width, LEAST, MOST);
  }
  function onKeyDown({ key }: KeyboardEvent) {
    split.value = clamp(split.value + ({ ArrowLeft: -4, ArrowRight: 4 }[key] ?? 0), LEAST, MOST);
  }
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label="Width of the pages"
      aria-orientation="vertical"
      aria-valuenow={Math.round(split.value)}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
      onDblClick={() => (split.value = EVEN)}
    />
  );
}
