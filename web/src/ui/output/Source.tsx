import { useMemo } from "preact/hooks";
import type { Result } from "../../engine";
import type { BlockView, Box, Stretch } from "../../view";
import type { Job } from "../state/job";
import { select } from "../state/selection";
import { useAnswer } from "../widgets/useAnswer";
import { ByPage } from "./ByPage";
import { useLinked } from "./linked";

const FIRST_SCREENS = 10_000; // characters, shown until the engine has said which page each block is from
const SYNTAX = /(^#{1,6} .*|^<!--.*-->$|^```.*)/m;

/** The Markdown itself, exactly as it downloads. */
export function Source({ job, result }: { job: Job; result: Result }) {
  const cut = useAnswer(
    async () => ({ markdown: result.markdown, pages: await job.conversion.view("source") }),
    [result],
  );
  if (!cut) return <pre class="source opening">{styled(result.markdown.slice(0, FIRST_SCREENS))}</pre>;
  return (
    <ByPage job={job} class="source" label="Markdown source">
      {(_, index) => <PageSource job={job} markdown={cut.markdown} stretches={cut.pages[index] ?? []} />}
    </ByPage>
  );
}

function PageSource({ job, markdown, stretches }: { job: Job; markdown: string; stretches: Stretch[] }) {
  return stretches.map(([id, page, start, stop]) => {
    const block = job.pages.of(page).value?.blocks.find((each) => each.id === id);
    const text = markdown.slice(start, stop);
    if (!block) return <pre key={start}>{styled(text)}</pre>;
    return <BlockSource key={`${start}:${page}:${id}`} job={job} block={block} page={page} text={text} />;
  });
}

function BlockSource({ job, block, page, text }: { job: Job; block: BlockView; page: number; text: string }) {
  const { marks, props } = useLinked<HTMLPreElement>(job, block, page);
  function choose() {
    const place = { page, box: block.boxes[0] as Box };
    if (getSelection()?.isCollapsed) select({ kind: "block", ...place }, { pages: place });
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the pane's arrow keys choose blocks
    <pre class={marks} {...props} onClick={choose}>
      {useMemo(() => styled(text), [text])}
    </pre>
  );
}

function styled(text: string) {
  const wrap = (part: string) => <span class={part.startsWith("#") ? "title" : "syntax"}>{part}</span>;
  return text.split(SYNTAX).map((part, index) => (index % 2 ? wrap(part) : part));
}
