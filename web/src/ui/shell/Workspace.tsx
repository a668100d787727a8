import { CircleAlert, CirclePause, Lock, ScanText } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { noteLeader } from "../following";
import { OutputPane } from "../output/OutputPane";
import { PagesPane } from "../pages/PagesPane";
import type { Job } from "../state/job";
import { close, unlock } from "../state/jobs";
import { pane } from "../state/shell";
import { Button } from "../widgets/Button";
import { count } from "../words";
import { choosePdfs } from "./choose";
import { Splitter, split } from "./Splitter";

/** The file on screen, or the reason why it cannot be shown. */
export function Workspace({ job }: { job: Job }) {
  const status = job.status.value;
  const shown = job.result.value !== null || (status !== "failed" && status !== "locked");
  return (
    <main
      class="workspace"
      data-pane={pane.value}
      style={{ "--split": `${split.value}%` }}
      onPointerDownCapture={noteLeader}
      onWheelCapture={noteLeader}
      onKeyDownCapture={noteLeader}
    >
      {shown && job.panesAllowed.value && (
        <>
          <Interruption job={job} />
          <PagesPane job={job} />
          <Splitter />
          <OutputPane job={job} />
        </>
      )}
      {!shown && (status === "locked" ? <Password job={job} /> : <Refusal job={job} />)}
    </main>
  );
}

function Interruption({ job }: { job: Job }) {
  const status = job.status.value;
  const stale = job.result.value && " The last result is still shown.";
  if (status === "failed") {
    return (
      <div class="banner problem" role="alert">
        <CircleAlert size={16} aria-hidden="true" />
        <p>
          {job.problem.value}
          {stale}
        </p>
      </div>
    );
  }
  if (status === "cancelled") {
    return (
      <div class="banner">
        <CirclePause size={16} aria-hidden="true" />
        <p>Cancelled{stale ? `.${stale}` : ` after ${count(job.finishedCount, "page")}.`}</p>
        <Button look="link" onClick={() => job.run()}>
          Continue
        </Button>
        {!stale && job.finishedCount > 0 && (
          <Button look="link" onClick={() => job.keepFinishedPages()}>
            Keep just those pages
          </Button>
        )}
      </div>
    );
  }
  return job.ocrStopped.value ? (
    <div class="banner">
      <ScanText size={16} aria-hidden="true" />
      <p>OCR was cancelled, so some scans are unread.</p>
      <Button look="link" onClick={() => job.setOcr(true)}>
        Read them
      </Button>
    </div>
  ) : null;
}

function Refusal({ job }: { job: Job }) {
  const hasOptions = job.edits.canUndo.value || Object.keys(job.settings.value).length > 0;
  return (
    <div class="message">
      <CircleAlert size={28} strokeWidth={1.4} aria-hidden="true" />
      <h2>This file could not be converted</h2>
      <p role="alert">{job.problem.value}</p>
      <div class="actions">
        <Button look="primary" onClick={choosePdfs}>
          Open another
        </Button>
        {hasOptions ? (
          <Button onClick={() => job.adopt({})}>Try with the default settings</Button>
        ) : (
          <Button onClick={() => job.run()}>Try again</Button>
        )}
        <Button onClick={() => close([job])}>Close</Button>
      </div>
    </div>
  );
}

function Password({ job }: { job: Job }) {
  const input = useRef<HTMLInputElement>(null);
  const wrong = job.passwordTyped.value;
  useEffect(() => input.current?.focus(), []);
  function submit(event: Event) {
    event.preventDefault();
    unlock(job, input.current?.value ?? "");
  }
  return (
    <form class="message" onSubmit={submit}>
      <Lock size={28} strokeWidth={1.4} aria-hidden="true" />
      <h2>This file needs a password</h2>
      <p role="alert" class={wrong ? "wrong" : undefined}>
        {wrong
          ? "That password is wrong. Try again."
          : "The password is used here to open the file, and is not stored."}
      </p>
      <div class="inline">
        <input ref={input} type="password" aria-label="Password" aria-invalid={wrong} autocomplete="off" required />
        <Button look="primary" type="submit">
          Unlock
        </Button>
      </div>
    </form>
  );
}
