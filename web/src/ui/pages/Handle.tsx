import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Box } from "../../view";
import { clamp, lineAcross, over, pointOn, type Size } from "../boxes";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SLIP = 3; // pixels that a click may move without becoming a drag
const CLEARANCE = 2; // points kept between neighbouring lines

interface Props {
  label: string;
  /** The direction in which the line moves. */
  axis: "x" | "y";
  at: number;
  limits: readonly [number, number];
  /** The line runs across this box. */
  frame: Box;
  page: Size;
  onMove: (at: number) => void;
  onRemove?: () => void;
}

/** A line on the page that moves by dragging or with the arrow keys. */
export function Handle({ label, axis, at, limits: [low, high], frame, page, onMove, onRemove }: Props) {
  const moved = useSignal<number | null>(null);
  const grabbed = useRef<{ offset: number; x: number; y: number } | null>(null);
  const dragged = useRef(false);
  const position = moved.value ?? at;
  const along = (event: PointerEvent) => pointOn(event, page)[axis === "x" ? 0 : 1];
  const move = (to: number) => (moved.value = clamp(to, low + CLEARANCE, high - CLEARANCE));

  function onPointerMove(event: PointerEvent) {
    const start = grabbed.current;
    if (!start) return;
    dragged.current ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) > SLIP;
    if (dragged.current) move(along(event) - start.offset);
  }
  function release() {
    const to = moved.value;
    grabbed.current = moved.value = null;
    if (to !== null && Math.abs(to - at) > 0.2) onMove(Math.round(to * 10) / 10);
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step) move((moved.value ?? at) + step * (event.shiftKey ? 10 : 1));
    else if (onRemove && (event.key === "Delete" || event.key === "Backspace")) remove(event);
    else return;
    event.preventDefault();
  }
  function remove({ currentTarget }: Event) {
    (currentTarget as Element).closest<HTMLElement>(".scroller")?.focus({ preventScroll: true });
    onRemove?.();
  }

  return (
    <div
      class={`handle ${axis} ${onRemove ? "divider" : "edge"}`}
      style={over(lineAcross(frame, axis, position), page)}
    >
      <div
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-orientation={axis === "x" ? "horizontal" : "vertical"}
        aria-valuenow={Math.round(position)}
        aria-valuemin={Math.round(low)}
        aria-valuemax={Math.round(high)}
        aria-valuetext={`${Math.round(position)} points from the ${axis === "x" ? "left" : "top"}`}
        onPointerDown={(event) => {
          grabbed.current = { offset: along(event) - at, x: event.clientX, y: event.clientY };
          dragged.current = false;
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={onPointerMove}
        // In a dense table the lines cover the cells, so a plain click goes on to the cell.
        onClick={(event) => dragged.current && event.stopPropagation()}
        onPointerUp={release}
        onPointerCancel={() => (grabbed.current = moved.value = null)}
        onKeyDown={onKeyDown}
        onKeyUp={release}
        onBlur={release}
      />
      {onRemove && (
        <button type="button" tabIndex={-1} aria-label={`Remove ${label.toLowerCase()}`} onClick={remove}>
          <X size={10} strokeWidth={3} aria-hidden="true" />
        </button>
      )}
    </div>
  );
}
