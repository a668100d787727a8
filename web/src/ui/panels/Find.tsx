import { useSignal } from "@preact/signals";
import type { DocumentView, HeadingSummary, SearchHit } from "../../view";
import type { Job } from "../state/job";
import { visitBlock } from "../state/selection";
import { LongList } from "../widgets/LongList";
import { useAnswer } from "../widgets/useAnswer";
import { count } from "../words";

const TYPING_MS = 160;

export function Find({ job, view }: { job: Job; view: DocumentView }) {
  const query = useSignal("");
  const visited = useSignal(-1);
  const words = query.value.trim();
  const found = useAnswer(() => (words ? job.conversion.view("search", words) : null), [words, view], TYPING_MS);

  function visit(index: number) {
    const hit = found?.hits[index];
    visited.value = index;
    if (hit) visitHit(hit);
  }
  function visitNext(event: Event) {
    event.preventDefault();
    visit((visited.value + 1) % (found?.hits.length || 1));
  }
  return (
    <>
      <form onSubmit={visitNext}>
        <input
          id="search"
          type="search"
          aria-label="Search the text"
          placeholder="Search the text"
          autocomplete="off"
          spellcheck={false}
          value={query.value}
          onInput={(event) => {
            query.value = event.currentTarget.value;
            visited.value = -1;
          }}
        />
      </form>
      <section>
        <h3 aria-live="polite">
          {found ? `${found.more ? "The first " : ""}${count(found.hits.length, "result")}` : "Outline"}
        </h3>
        {found ? (
          <LongList key="hits" items={found.hits} class="hits">
            {(hit, index) => (
              <li key={index}>
                <button type="button" class="row" aria-current={visited.value === index} onClick={() => visit(index)}>
                  <span dir="auto">
                    {hit.start > hit.before.length ? `…${hit.before.replace(/^\S* /, "")}` : hit.before}
                    <mark>{hit.match}</mark>
                    {hit.after}
                  </span>
                  <small>{hit.places[0]?.page}</small>
                </button>
              </li>
            )}
          </LongList>
        ) : (
          <Outline headings={view.outline} />
        )}
      </section>
    </>
  );
}

function visitHit({ page, cell, start, match, places: [place, ...more] }: SearchHit) {
  if (!place) return;
  const quotation = cell ? undefined : { start, stop: start + match.length, places: [place, ...more] };
  visitBlock({ kind: "block", ...place, cell, quotation }, page);
}

function Outline({ headings }: { headings: HeadingSummary[] }) {
  if (!headings.length) return <p class="note">This document has no headings.</p>;
  return (
    <LongList items={headings} class="outline">
      {({ block, level, text, page, box }) => (
        <li key={block} style={{ "--depth": level - 1 }} data-level={level}>
          <button type="button" class="row" onClick={() => visitBlock({ kind: "block", page, box }, page)}>
            <span dir="auto">{text}</span>
            <small>{page}</small>
          </button>
        </li>
      )}
    </LongList>
  );
}
