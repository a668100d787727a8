import { engine } from "../../engine";
import type { Job } from "../state/job";
import { Button } from "../widgets/Button";
import { count, figure } from "../words";

/** How a file stands, in a few words. */
export function statusOf(job: Job): string {
  const [status, progress, view] = [job.status.value, job.progress.value, job.result.value?.view];
  if (status === "failed") return job.problem.value;
  if (status === "locked") return "Needs a password";
  if (status === "cancelled") return "Cancelled";
  if (status === "done" && view) {
    const found = [[view.tables.length, "table"] as const, [view.warnings.length, "warning"] as const];
    const rest = found.filter(([number]) => number).map(([number, noun]) => count(number, noun));
    const pages = view.pages.length < view.pageCount ? `${figure(view.pages.length)} of ` : "";
    return [pages + count(view.pageCount, "page"), ...rest].join(" · ");
  }
  if (!progress) return engine.state.value === "loading" ? "Loading the engine…" : "Waiting…";
  if (progress.stage === "assembling" || !progress.total) return "Putting it together…";
  const at = `${figure(Math.min(Math.floor(progress.done) + 1, progress.total))} of ${figure(progress.total)}`;
  return progress.stage === "ocr" ? `Reading scan ${at} by OCR` : `Reading page ${at}`;
}

export function Status({ job }: { job: Job }) {
  const status = job.status.value;
  const progress = job.progress.value;
  const counting = progress && progress.stage !== "assembling" && progress.total > 0;
  return (
    <div class="status">
      <span class="stack">
        <strong class="clipped">{job.name}</strong>
        <span class="note clipped" data-testid="status">
          {status === "failed" ? "Not converted" : statusOf(job)}
        </span>
      </span>
      {/* Counting aloud would drown everything else, so only the outcome is spoken. */}
      <span class="unseen" role="status">
        {job.name}: {status === "working" ? "converting" : statusOf(job)}
      </span>
      {status === "working" && (
        <span class="belated">
          {progress?.stage === "ocr" ? (
            <Button onClick={() => job.setOcr(false)}>Cancel OCR</Button>
          ) : (
            <Button onClick={() => job.cancel()}>Cancel</Button>
          )}
          {counting && <progress aria-label="Pages converted" value={progress.done} max={progress.total} />}
        </span>
      )}
    </div>
  );
}
