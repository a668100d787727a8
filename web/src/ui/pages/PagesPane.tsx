import { useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../boxes";
import { Details } from "../details/Details";
import { stepKeys, useFollowing } from "../following";
import type { Job } from "../state/job";
import { currentPage, pagesTarget } from "../state/selection";
import { useVirtual, VirtualList, type VirtualWindow } from "../widgets/VirtualList";
import { PageTools } from "./PageTools";
import { Sheet } from "./Sheet";

const A4 = { width: 595, height: 842 };
const GAP = 28; // pixels around a sheet: room for its number, and for the band marks
const MAX_FIT = 1.7;

export function PagesPane({ job }: { job: Job }) {
  const zoom = useSignal(1);
  const width = useSignal(0);
  const numbers = job.numbers.value;
  const summaries = job.result.value?.view.pages;
  // Until the conversion ends, only the pages on screen have told their size.
  const guess = (!summaries && job.pages.of(1).value) || A4;
  const sizeOf = (index: number): Size => summaries?.[index] ?? guess;
  const scaleOf = (size: Size) => zoom.value * Math.min(Math.max(width.value - 2 * GAP, 100) / size.width, MAX_FIT);
  const heightOf = (index: number) => Math.round(sizeOf(index).height * scaleOf(sizeOf(index)));

  const virtual = useVirtual({
    count: numbers.length,
    size: (index) => heightOf(index) + GAP,
    overscan: 1,
    padding: 12,
  });
  const { list, scroller } = virtual;
  const onScroll = useFollowing(job, list, "pages");

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      width.value = element.clientWidth;
    });
    width.value = element.clientWidth;
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useSamePlace(list, [zoom.value, width.value, summaries, guess.width, guess.height]);

  const latest = useRef({ sizeOf, scaleOf });
  latest.current = { sizeOf, scaleOf };
  useSignalEffect(() => {
    const target = pagesTarget.value;
    if (!target) return;
    pagesTarget.value = null;
    // After the frame, since the details of a new choice take some of the pane's height.
    requestAnimationFrame(() => {
      const index = job.numbers.peek().indexOf(target.page);
      const start = list.measurementsCache[index]?.start;
      const element = scroller.current;
      if (start === undefined || !element) return;
      if (!target.box) return element.scrollTo({ top: index ? start : 0 });
      const scale = latest.current.scaleOf(latest.current.sizeOf(index));
      const [x0, top, x1, bottom] = target.box;
      element.scrollTo({
        top: offsetShowing(start + top * scale, start + bottom * scale, element.scrollTop, element.clientHeight),
        left: offsetShowing(GAP + x0 * scale, GAP + x1 * scale, element.scrollLeft, element.clientWidth),
      });
    });
  });

  return (
    <div class="pane pages-pane">
      <PageTools job={job} zoom={zoom} />
      <VirtualList virtual={virtual} class="desk" label="Pages" onScroll={onScroll} onKeyDown={stepKeys(job)}>
        {(index) => (
          <Sheet
            key={numbers[index]}
            job={job}
            number={numbers[index] ?? currentPage.peek()}
            summary={summaries?.[index]}
            size={sizeOf(index)}
            scale={scaleOf(sizeOf(index))}
          />
        )}
      </VirtualList>
      <Details job={job} />
    </div>
  );
}

/** Keeps the same spot at the top of the pane when the sheets change size. */
function useSamePlace(list: VirtualWindow, sizes: unknown[]) {
  useLayoutEffect(() => {
    const element = list.scrollElement;
    const offset = list.scrollOffset ?? 0;
    const before = list.getVirtualItemForOffset(offset);
    const spot = before && offset > 0 && { index: before.index, share: (offset - before.start) / before.size };
    list.measure();
    if (!spot) return;
    requestAnimationFrame(() => {
      const after = list.measurementsCache[spot.index];
      if (after) element?.scrollTo({ top: after.start + spot.share * after.size });
    });
  }, sizes);
}

/** Stays put if the stretch is in view, and otherwise centres it, or shows its start. */
function offsetShowing(from: number, to: number, offset: number, length: number) {
  if (from >= offset + GAP && to <= offset + length - GAP) return offset;
  return from - Math.max((length - (to - from)) / 2, GAP);
}
