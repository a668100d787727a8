import { Columns3, Plus } from "lucide-preact";
import type { BandView, PageView } from "../../view";
import { revise } from "../state/corrections";
import { addAnother, guttersOf } from "../state/dividers";
import type { Job } from "../state/job";
import { select } from "../state/selection";
import { Button } from "../widgets/Button";
import { count, VERDICTS } from "../words";
import { Card, RepeatButton } from "./Card";
import { Histogram } from "./Histogram";

export function BandCard({ view, band }: { view: PageView; band: BandView }) {
  const widths = band.gutters.map(([from, to]) => Math.round(to - from));
  return (
    <Card title={VERDICTS[band.verdict]} note={`band ${view.bands.indexOf(band) + 1} of ${view.bands.length}`}>
      <p>{band.reason}</p>
      {band.histogram.length > 0 && (
        <figure>
          <Histogram band={band} />
          <figcaption class="note">
            Lines of text across the band’s width.{" "}
            {widths.length ? `${count(widths.length, "gutter")}, ${widths.join(" and ")} pt wide.` : "No gutter."}
          </figcaption>
        </figure>
      )}
      <div class="actions">
        <Button icon={Columns3} onClick={() => select({ kind: "gutters", page: view.number, box: band.box })}>
          Set this page’s columns
        </Button>
      </div>
    </Card>
  );
}

export function GuttersCard({ job, view }: { job: Job; view: PageView }) {
  const { gutters, set } = guttersOf(job, view);
  return (
    <Card title={`Columns of page ${view.number}`} note={count(gutters.lines.length + 1, "column")}>
      <p>Drag a gutter to move it, or click the ruler at the top of the page to add one.</p>
      <div class="actions">
        <Button icon={Plus} onClick={() => addAnother(gutters)}>
          Add a gutter
        </Button>
        <Button onClick={() => gutters.change([])}>Read as one column</Button>
        {set && <Button onClick={() => revise(job, [set])}>Detect again</Button>}
        {set && <RepeatButton job={job} correction={set} />}
      </div>
    </Card>
  );
}
