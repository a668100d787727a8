import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  type VirtualItem,
  Virtualizer,
} from "@tanstack/virtual-core";
import type { ComponentChildren, ComponentProps } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

export type VirtualWindow = Virtualizer<HTMLElement, HTMLElement>;

interface Options {
  count: number;
  size: (index: number) => number;
  /** Items kept on each side of those in view. They are added a frame at a time, so that none takes long. */
  overscan: number;
  padding?: number;
}

/** The items of a long list that are in view. Pass the result to `VirtualList`. */
export function useVirtual({ count, size, overscan, padding = 0 }: Options) {
  const scroller = useRef<HTMLElement>(null);
  const [, redraw] = useReducer((turn: number, _: unknown) => turn + 1, 0);
  const [reach, setReach] = useState(0);
  useEffect(() => {
    if (reach < Math.min(overscan, count)) setReach(reach + 1);
  }, [reach, overscan, count]);
  const options = {
    count,
    overscan: Math.min(reach, overscan),
    estimateSize: size,
    paddingStart: padding,
    paddingEnd: padding,
    getScrollElement: () => scroller.current,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: redraw,
    initialRect: { width: innerWidth, height: innerHeight }, // so that the first draw is not empty
  };
  const [list] = useState<VirtualWindow>(() => new Virtualizer(options));
  list.setOptions(options);
  list.shouldAdjustScrollPositionOnItemSizeChange = isBehindReader;
  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => list._willUpdate());
  return { list, scroller };
}

/** An item that changes size pushes the others upwards if the reader is already past it. */
function isBehindReader({ start, end }: VirtualItem, _: number, list: VirtualWindow) {
  const offset = list.scrollOffset ?? 0;
  return start < offset - 1 && end < offset + (list.scrollRect?.height ?? 0) / 2;
}

export function isInView(list: VirtualWindow, index: number) {
  return Boolean(list.range && list.range.startIndex <= index && index <= list.range.endIndex);
}

/** The item that the reader is at: one near the top, and the last one at the very end. */
export function indexInView(list: VirtualWindow) {
  const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = list.scrollElement ?? {};
  if (scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 1) return list.options.count - 1;
  return scrollTop ? (list.getVirtualItemForOffset(scrollTop + clientHeight / 4)?.index ?? 0) : 0;
}

type Props = Pick<ComponentProps<"section">, "onScroll" | "onKeyDown"> & {
  virtual: ReturnType<typeof useVirtual>;
  label: string;
  class: string;
  /** The sizes given were guesses, and are to be measured. */
  measured?: boolean;
  children: (index: number) => ComponentChildren;
};

export function VirtualList({ virtual: { list, scroller }, label, class: name, measured, children, ...events }: Props) {
  const items = list.getVirtualItems();
  const above = items[0]?.start ?? 0;
  const below = list.getTotalSize() - (items.at(-1)?.end ?? 0);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section ref={scroller} class={`scroller ${name}`} aria-label={label} tabIndex={0} {...events}>
      <div class="track" style={{ paddingTop: `${above}px`, paddingBottom: `${below}px` }}>
        {items.map(({ index }) => (
          <div key={index} class="item" data-index={index} ref={measured ? list.measureElement : undefined}>
            {children(index)}
          </div>
        ))}
      </div>
    </section>
  );
}
