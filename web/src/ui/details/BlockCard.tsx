import { Eraser, Table2 } from "lucide-preact";
import type { BlockView, Box, PageView, Role } from "../../view";
import { closest, grown } from "../boxes";
import { drawTable, exclude, setRole } from "../state/corrections";
import type { Job } from "../state/job";
import { select } from "../state/selection";
import { Button } from "../widgets/Button";
import { Choice } from "../widgets/fields";
import { roleName } from "../words";
import { Card } from "./Card";

const KINDS: { role: Role; level: number }[] = [
  { role: "paragraph", level: 0 },
  ...[1, 2, 3, 4, 5, 6].map((level) => ({ role: "heading" as const, level })),
  { role: "list_item", level: 1 },
  ...(["quote", "caption", "footnote", "code", "formula"] as const).map((role) => ({ role, level: 0 })),
];

export function BlockCard({ job, view, block, box: near }: { job: Job; view: PageView; block: BlockView; box: Box }) {
  const page = view.number;
  const box = closest(block.boxes, near, (each) => [each]) ?? near;
  const around = { page, box: grown(box, 1) };
  const band = closest(view.bands, box, (each) => [each.box]);
  const name = roleName(block);
  const choices = Object.fromEntries([block, ...KINDS].map((kind) => [roleName(kind), roleName(kind)]));

  function changeRole(chosen: string) {
    const kind = KINDS.find((each) => roleName(each) === chosen);
    if (kind) setRole(job, around, kind.role, kind.level);
  }
  function leaveOut() {
    exclude(job, around);
    select({ kind: "aside", ...around });
  }
  return (
    <Card title={name} note={`page ${page}`}>
      {band && (
        <p>
          {band.reason}{" "}
          <Button
            look="link"
            onClick={() => select({ kind: "band", page, box: band.box }, { pages: { page, ...band } })}
          >
            See the evidence
          </Button>
        </p>
      )}
      {job.result.value && block.role !== "placeholder" && (
        <div class="actions">
          {block.role !== "figure" && <Choice label="Role" value={name} choices={choices} onChange={changeRole} />}
          <Button icon={Table2} onClick={() => drawTable(job, around)}>
            Make it a table
          </Button>
          <Button icon={Eraser} onClick={leaveOut}>
            Exclude
          </Button>
        </div>
      )}
    </Card>
  );
}
