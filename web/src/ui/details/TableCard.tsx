import { Copy, Plus } from "lucide-preact";
import type { PageView, TableView } from "../../view";
import { markNotTable, revise } from "../state/corrections";
import { addAnother, extent, gridOf } from "../state/dividers";
import type { Job } from "../state/job";
import { applyToAll, jobs } from "../state/jobs";
import { copyTable } from "../takeaway/downloads";
import { Button } from "../widgets/Button";
import { count, METHODS, share } from "../words";
import { Card, RepeatButton } from "./Card";

export function TableCard({ job, view, table }: { job: Job; view: PageView; table: TableView }) {
  const { columns, rows, drawn } = gridOf(job, view, table);
  const size = `${count(table.rowEdges.length - 1, "row")} by ${count(table.columnEdges.length - 1, "column")}`;
  const widths = table.corridors.map((box) => extent(box, columns.axis)).map(([from, to]) => to - from);
  const corridors = `Shaded: ${count(widths.length, "corridor")} of white space, at least ${Math.round(Math.min(...widths))} pt wide. `;
  return (
    <Card title="Table" note={`${size} · ${METHODS[table.method]} · ${share(table.confidence)} confidence`}>
      <p>
        {table.reason} {widths.length > 0 && corridors}
        <span class="note">Drag a divider to move it, or click a ruler to add one.</span>
      </p>
      {job.result.value && (
        <div class="actions">
          <Button icon={Copy} label="Copy the table" onClick={() => copyTable(job, table.block ?? 0)}>
            Copy
          </Button>
          <Button icon={Plus} label="Add a column divider" onClick={() => addAnother(columns)}>
            Column
          </Button>
          <Button icon={Plus} label="Add a row divider" onClick={() => addAnother(rows)}>
            Row
          </Button>
          <Button onClick={() => markNotTable(job, { page: view.number, box: table.box })}>Not a table</Button>
          {drawn && <Button onClick={() => revise(job, [drawn])}>Detect again</Button>}
          {drawn && <RepeatButton job={job} correction={drawn} />}
          {drawn && jobs.value.length > 1 && (
            <Button look="primary" onClick={() => applyToAll(job)}>
              Apply to all {jobs.value.length} files
            </Button>
          )}
        </div>
      )}
    </Card>
  );
}
