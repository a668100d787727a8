import { useSignal } from "@preact/signals";
import { ChevronRight, Undo2 } from "lucide-preact";
import type { AsideReason, DocumentView, Ledger, PageSummary } from "../../view";
import { percent } from "../boxes";
import { restore } from "../state/corrections";
import type { Job } from "../state/job";
import { visitPage, visitSpot } from "../state/selection";
import { uncover } from "../state/shell";
import { Button } from "../widgets/Button";
import { LongList } from "../widgets/LongList";
import { useAnswer } from "../widgets/useAnswer";
import { ASIDE_REASONS, count, figure, runName, runsOf, share } from "../words";
import { Warnings } from "./Warnings";

const RUNS_SHOWN = 24;

export function Report({ job, view }: { job: Job; view: DocumentView }) {
  return (
    <>
      <section>
        <p class="lede">{kindOf(view)}</p>
        <Facts view={view} />
      </section>
      <section>
        <h3>Warnings</h3>
        {view.warnings.length ? <Warnings warnings={view.warnings} /> : <p class="note">None.</p>}
      </section>
      <section>
        <h3>Every word accounted for</h3>
        <Totals ledger={view.ledger} />
        {view.ledger.aside.map((group) => (
          <AsideGroup key={group.reason} job={job} {...group} />
        ))}
      </section>
    </>
  );
}

const isScan = (page: PageSummary) => page.source !== "text" || page.needsOcr !== null;

function kindOf({ pages, pageCount, tagged }: DocumentView) {
  const printed = pages.filter((page) => page.words > 0 || isScan(page));
  const scans = printed.filter(isScan).length;
  const kind = !scans ? "text PDF" : scans === printed.length ? "scanned PDF" : "PDF, part text and part scans,";
  const part = pages.length < pageCount ? `, with ${figure(pages.length)} converted` : "";
  return `A ${tagged ? "tagged " : ""}${printed.length ? kind : "PDF without text,"} of ${count(pageCount, "page")}${part}.`;
}

function Facts({ view }: { view: DocumentView }) {
  const where = (test: (page: PageSummary) => unknown) => view.pages.filter(test).map((page) => page.number);
  const read = view.pages.filter((page) => page.source === "ocr");
  const confidence = read.reduce((sum, page) => sum + (page.ocrConfidence ?? 0), 0) / read.length;
  const tablePages = new Set(view.tables.flatMap((table) => table.pages));
  const rows: [string, number[]][] = [
    ["In columns", where((page) => page.inColumns)],
    ["With tables", where((page) => tablePages.has(page.number))],
    ["Scans", where(isScan)],
  ];
  const holdings = [
    count(view.outline.length, "heading"),
    count(view.tables.length, "table"),
    count(view.figureCount, "figure"),
  ];
  if (read.length) rows.push([`OCR, ${share(confidence)} sure`, read.map((page) => page.number)]);
  return (
    <dl class="facts">
      {view.metadata.title && (
        <div>
          <dt>Title</dt>
          <dd dir="auto">{view.metadata.title}</dd>
        </div>
      )}
      {rows.map(([name, pages]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{pages.length ? <PageLinks pages={pages} /> : "No pages"}</dd>
        </div>
      ))}
      <div>
        <dt>Holds</dt>
        <dd>{holdings.map((each) => each.replace(" ", "\u00a0")).join(", ")}</dd>
      </div>
    </dl>
  );
}

function PageLinks({ pages }: { pages: number[] }) {
  const limit = useSignal(RUNS_SHOWN);
  const runs = runsOf(pages);
  function go(page: number) {
    visitPage(page);
    uncover("pages");
  }
  return (
    <>
      {pages.length > 1 ? "Pages" : "Page"}
      {runs.slice(0, limit.value).map((run) => (
        <button key={run[0]} type="button" class="chip" onClick={() => go(run[0])}>
          {runName(run)}
        </button>
      ))}
      {runs.length > limit.value && (
        <button type="button" class="chip" onClick={() => (limit.value *= 4)}>
          more
        </button>
      )}
    </>
  );
}

function Totals({ ledger: { words, output, aside } }: { ledger: Ledger }) {
  const setAside = aside.reduce((sum, group) => sum + group.words, 0);
  return (
    <>
      <p data-testid="ledger">
        {count(words, "word")}: {figure(output)} in the output, {figure(setAside)} set aside
      </p>
      <div class="balance" aria-hidden="true">
        <span style={{ width: percent(output, words || 1) }} />
      </div>
    </>
  );
}

function AsideGroup({ job, reason, words }: { job: Job; reason: AsideReason; words: number }) {
  const open = useSignal(false);
  const entries = useAnswer(
    () => (open.value ? job.conversion.view("aside", reason) : null),
    [open.value, job.result.value],
  );
  return (
    <details onToggle={(event) => (open.value = event.currentTarget.open)}>
      <summary class="row">
        <ChevronRight size={14} aria-hidden="true" />
        {ASIDE_REASONS[reason]} <small>{count(words, "word")}</small>
      </summary>
      <LongList items={entries ?? []} class="entries">
        {(entry, index) => (
          <li key={index}>
            <button type="button" class="row" onClick={() => visitSpot({ kind: "aside", ...entry })}>
              <span class="clipped" dir="auto">
                {entry.text}
              </span>
              <small>p. {entry.page}</small>
            </button>
            <Button
              look="quiet"
              icon={Undo2}
              label={`Restore “${entry.text.slice(0, 40)}” on page ${entry.page}`}
              onClick={() => restore(job, entry)}
            />
          </li>
        )}
      </LongList>
    </details>
  );
}
