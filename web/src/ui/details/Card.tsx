import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Correction } from "../../engine";
import { revise } from "../state/corrections";
import type { Job } from "../state/job";
import { chooseTool } from "../state/selection";
import { Button } from "../widgets/Button";

interface Props {
  title: string;
  note?: string;
  children?: ComponentChildren;
}

export function Card({ title, note, children }: Props) {
  return (
    <div class="card">
      <header>
        <h2>{title}</h2>
        <span class="note">{note}</span>
        <Button look="quiet" icon={X} label="Close the details" onClick={() => chooseTool("select")} />
      </header>
      {children}
    </div>
  );
}

export function RepeatButton({ job, correction }: { job: Job; correction: Correction }) {
  if (correction.page === null) return <span class="note">On every page</span>;
  return (
    <Button onClick={() => revise(job, [correction], [{ ...correction, page: null }])}>Repeat on all pages</Button>
  );
}
