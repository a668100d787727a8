import { useEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../view";
import type { Job } from "../state/job";
import { upcoming } from "../state/jobs";
import { paint } from "./paint";

const SETTLE_MS = 90; // a picture that scrolls by faster than this is never drawn

interface Props {
  job: Job;
  place: Place;
  /** Screen pixels to the point. */
  scale: number;
}

/** The browser copies a canvas that can still be drawn on each time that anything near it changes. */
async function frozen(drawn: HTMLCanvasElement): Promise<HTMLCanvasElement> {
  const canvas = Object.assign(document.createElement("canvas"), { width: drawn.width, height: drawn.height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(await createImageBitmap(drawn));
  return canvas;
}

/** Part of a page as pdf.js draws it, once it is near the screen. The old picture stays until the new is whole. */
export function Picture({ job, place, scale }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  const [failed, setFailed] = useState(false);
  const wanted = near && job.picturesAllowed.value && !upcoming.value;

  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const observer = new IntersectionObserver(
      (entries) => entries.some((each) => each.isIntersecting) && setNear(true),
      {
        root: element.closest(".scroller"),
        rootMargin: "200px",
      },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!wanted) return;
    const stop = new AbortController();
    async function draw() {
      const canvas = await paint(job, place, scale * devicePixelRatio, stop.signal)
        .then(frozen)
        .catch(() => null);
      if (stop.signal.aborted) return;
      setFailed(!canvas);
      if (canvas) frame.current?.replaceChildren(canvas);
    }
    const isOpening = !frame.current?.firstChild && !frame.current?.closest(".scroller")?.scrollTop;
    const timer = setTimeout(draw, isOpening ? 0 : SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [job, wanted, scale, place.page, `${place.box}`]);

  return (
    <>
      <div ref={frame} class="picture" aria-hidden="true" />
      {failed && <p class="undrawn">This picture could not be drawn.</p>}
    </>
  );
}
