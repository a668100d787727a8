import type { Box } from "../../view";
import { between, EDGES } from "../boxes";
import { applyTool } from "../state/corrections";
import type { Job } from "../state/job";
import { currentPage, draft, tool } from "../state/selection";
import { Button } from "../widgets/Button";
import { NumberField } from "../widgets/fields";
import { Card } from "./Card";

/** Says how to draw a box, and takes one in figures from those who do not drag. */
export function DrawingCard({ job }: { job: Job }) {
  const page = draft.value?.page ?? currentPage.value;
  const { width = 0, height = 0 } = job.pages.of(page).value ?? {};
  const box = (draft.value?.box ?? [width * 0.1, height * 0.3, width * 0.9, height * 0.6]).map(Math.round);
  const place = (edges: number[]) => ({ page, box: edges as unknown as Box });
  const [x0, top, x1, bottom] = place(box).box;
  const isTable = tool.value === "table";
  return (
    <Card title={isTable ? "Draw a table" : "Exclude a region"} note={`page ${page}`}>
      <p>Drag a box around {isTable ? "the table" : "what you want left out"}, or give its edges in points.</p>
      <div class="actions">
        {EDGES.map((edge, side) => (
          <NumberField
            key={edge}
            label={edge}
            value={box[side] ?? 0}
            min={0}
            max={Math.ceil(side % 2 ? height : width)}
            step={1}
            onChange={(value) => (draft.value = place(box.with(side, value)))}
          />
        ))}
        <Button onClick={() => applyTool(job, { page, box: between([x0, top], [x1, bottom]) })}>Apply</Button>
      </div>
    </Card>
  );
}
