import { Check, CircleAlert, CircleDashed, CirclePause, Clock, FolderOpen, Lock, Plus, Sheet, X } from "lucide-preact";
import { chooseFolder, choosePdfs } from "../shell/choose";
import { statusOf } from "../shell/Status";
import type { Job } from "../state/job";
import { close, converted, current, jobs, show, working } from "../state/jobs";
import { uncover } from "../state/shell";
import { downloadAllMarkdown, downloadEverything, downloadStacked, hasTables } from "../takeaway/downloads";
import { Button } from "../widgets/Button";
import { LongList } from "../widgets/LongList";
import { count, figure } from "../words";

const ICONS = { working: CircleDashed, done: Check, locked: Lock, failed: CircleAlert, cancelled: CirclePause };

export function Files() {
  return (
    <>
      <div class="actions">
        <Button icon={Plus} onClick={choosePdfs}>
          Open files
        </Button>
        <Button icon={FolderOpen} onClick={chooseFolder}>
          Open a folder
        </Button>
      </div>
      <section class="stretch">
        <LongList items={jobs.value} class="files">
          {(job) => <FileRow key={job.id} job={job} isCurrent={job === current.value} />}
        </LongList>
      </section>
      {jobs.value.length > 1 && <Batch />}
    </>
  );
}

function FileRow({ job, isCurrent }: { job: Job; isCurrent: boolean }) {
  const status = job.status.value;
  const waiting = status === "working" && !job.progress.value;
  const warned = status === "done" && job.result.value?.view.warnings.length;
  const Icon = waiting ? Clock : warned ? CircleAlert : ICONS[status];
  function choose() {
    show(job);
    uncover("text");
  }
  return (
    <li data-status={waiting ? "waiting" : status} data-warned={Boolean(warned)}>
      <button type="button" class="row" aria-current={isCurrent} onClick={choose}>
        <Icon size={15} aria-hidden="true" />
        <span class="stack">
          <span class="clipped">{job.name}</span>
          <span class="note">{statusOf(job)}</span>
        </span>
      </button>
      {status === "working" ? (
        <Button look="quiet" icon={CirclePause} label={`Cancel ${job.name}`} onClick={() => job.cancel()} />
      ) : (
        <Button look="quiet" icon={X} label={`Close ${job.name}`} onClick={() => close([job])} />
      )}
    </li>
  );
}

function Batch() {
  const [all, busy, done] = [jobs.value, working.value, converted.value];
  const cancelled = all.filter((job) => job.status.value === "cancelled");
  const disabled = busy.length > 0 || done.length === 0;
  return (
    <section class="batch">
      <p class="spread">
        <span>
          {figure(done.length)} of {count(all.length, "file")} converted
        </span>
        {busy.length > 0 ? (
          <Button look="link" onClick={() => busy.map((job) => job.cancel())}>
            Cancel all
          </Button>
        ) : cancelled.length > 0 ? (
          <Button look="link" onClick={() => cancelled.map((job) => job.run())}>
            Continue all
          </Button>
        ) : (
          <Button look="link" onClick={() => close(all)}>
            Close all
          </Button>
        )}
      </p>
      {busy.length > 0 && <progress aria-label="Files" value={all.length - busy.length} max={all.length} />}
      <Button icon={Sheet} disabled={disabled || !done.some(hasTables)} onClick={() => downloadStacked(done)}>
        Stack all tables in one workbook
      </Button>
      <div class="actions">
        <Button disabled={disabled} onClick={() => downloadAllMarkdown(done)}>
          All Markdown
        </Button>
        <Button disabled={disabled} onClick={() => downloadEverything(done)}>
          Every format
        </Button>
      </div>
    </section>
  );
}
