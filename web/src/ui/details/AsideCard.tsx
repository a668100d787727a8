import { Undo2 } from "lucide-preact";
import type { AsideView } from "../../view";
import { restore } from "../state/corrections";
import type { Job } from "../state/job";
import { select } from "../state/selection";
import { Button } from "../widgets/Button";
import { ASIDE_REASONS, count } from "../words";
import { Card } from "./Card";

export function AsideCard({ job, entry, message }: { job: Job; entry: AsideView; message: string | undefined }) {
  function putBack() {
    restore(job, entry);
    select({ kind: "block", page: entry.page, box: entry.box });
  }
  const note = [`${count(entry.words, "word")} set aside`, entry.detail].filter(Boolean).join(" · ");
  return (
    <Card title={ASIDE_REASONS[entry.reason]} note={note}>
      {message && <p>{message}</p>}
      <blockquote dir="auto">{entry.text}</blockquote>
      <div class="actions">
        <Button icon={Undo2} onClick={putBack}>
          Restore to the output
        </Button>
      </div>
    </Card>
  );
}
