import type { BlockView, Box } from "../../view";
import { Picture } from "../pages/Picture";
import type { Job } from "../state/job";
import { perform } from "../state/notice";
import { select } from "../state/selection";
import { textOf } from "../words";
import { useLinked } from "./linked";
import { styled } from "./styled";

const FIGURE_SCALE = 1.1; // screen pixels to the point
const SENTENCES = new Intl.Segmenter(undefined, { granularity: "sentence" });
const TAGS = { list_item: "li", contents: "li", code: "pre", quote: "blockquote", figure: "figure" } as const;

/** A block of the preview, other than a table. */
export function TextBlock({ job, block }: { job: Job; block: BlockView }) {
  const { chosen, marks, props } = useLinked<HTMLParagraphElement>(job, block, block.page);
  const place = { page: block.page, box: block.boxes[0] as Box };
  const heading = block.role === "heading" && `h${Math.min(Math.max(block.level, 1), 6)}`;
  const Tag = (heading || (TAGS[block.role as keyof typeof TAGS] ?? "p")) as "p";
  return (
    <Tag
      {...props}
      dir="auto"
      class={`block ${block.role} ${marks}`}
      style={Tag === ("li" as string) ? { "--depth": Math.max(block.level - 1, 0) } : undefined}
      onClick={(event) => perform(() => chooseSentence(job, block, event))}
    >
      {block.role === "figure" && (
        <div class="crop" style={cropStyle(place.box)}>
          <Picture job={job} place={place} scale={FIGURE_SCALE} />
        </div>
      )}
      {block.label && <span class="label">{block.label} </span>}
      <span class="words">{styled(block.spans, chosen?.kind === "block" ? chosen.quotation : undefined)}</span>
    </Tag>
  );
}

function cropStyle([x0, top, x1, bottom]: Box) {
  return { width: `${(x1 - x0) * FIGURE_SCALE}px`, aspectRatio: `${x1 - x0} / ${bottom - top}` };
}

async function chooseSentence(job: Job, block: BlockView, event: MouseEvent) {
  if (!getSelection()?.isCollapsed) return; // the user is marking text to copy
  const whole = { kind: "block", page: block.page, box: block.boxes[0] as Box } as const;
  const text = textOf(block.spans);
  const offset = job.status.value === "done" && block.role !== "figure" ? offsetAt(event) : undefined;
  const sentence =
    offset === undefined ? undefined : SENTENCES.segment(text).containing(Math.min(offset, text.length - 1));
  if (!sentence) return select(whole, { pages: whole });
  const [start, quoted] = [sentence.index, sentence.segment.trimEnd()];
  const places = await job.conversion.view("place", block.id, block.page, text.slice(0, start), quoted);
  select({ ...whole, quotation: { start, stop: start + quoted.length, places } }, { pages: places[0] ?? whole });
}

/** How many characters of the block lie ahead of the pointer. */
function offsetAt({ clientX, clientY, currentTarget }: MouseEvent) {
  const words = (currentTarget as Element).querySelector(".words");
  const caret = document.caretPositionFromPoint?.(clientX, clientY);
  if (!words || !caret || !words.contains(caret.offsetNode)) return undefined;
  const range = new Range();
  range.setStart(words, 0);
  range.setEnd(caret.offsetNode, caret.offset);
  return range.toString().length;
}
