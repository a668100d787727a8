import { Copy, Plus } from "lucide-preact";
import type { PageView, TableView } from "../../view";
import { gridOf, markNotTable, revise, withAnotherDivider } from "../state/corrections";
import type { Job } from "../state/job";
import { applyToAll, jobs } from "../state/jobs";
import { copyTable } from "../takeaway/downloads";
import { Button } from "../widgets/Button";
import { count, METHODS, share } from "../words";
import { Card, RepeatButton } from "./Card";

export function TableCard({ job, view, table }: { job: Job; view: PageView; table: TableView }) {
  const { box, columns, rows, drawn, change } = gridOf(job, view.number, table);
  const size = `${count(table.rowEdges.length - 1, "row")} by ${count(table.columnEdges.length - 1, "column")}`;
  const narrowest = Math.round(Math.min(...table.corridors.map(([x0, , x1]) => x1 - x0)));
  return (
    <Card title="Table" note={`${size} · ${METHODS[table.method]} · ${share(table.confidence)} confidence`}>
      <p>
        {table.reason}{" "}
        {table.corridors.length > 0 &&
          !table.angle &&
          `Shaded: ${count(table.corridors.length, "corridor")} of white space, at least ${narrowest} pt wide. `}
        <span class="note">
          {table.angle
            ? "The dividers of a sideways table cannot be moved."
            : "Drag a divider to move it, or click a ruler to add one."}
        </span>
      </p>
      {job.result.value && (
        <div class="actions">
          <Button icon={Copy} label="Copy the table" onClick={() => copyTable(job, table.block ?? 0)}>
            Copy
          </Button>
          {!table.angle && (
            <>
              <Button
                icon={Plus}
                label="Add a column divider"
                onClick={() => change({ columns: withAnotherDivider(columns, box[0], box[2]) })}
              >
                Column
              </Button>
              <Button
                icon={Plus}
                label="Add a row divider"
                onClick={() => change({ rows: withAnotherDivider(rows, box[1], box[3]) })}
              >
                Row
              </Button>
            </>
          )}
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
