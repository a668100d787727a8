import { closest } from "../boxes";
import type { Job } from "../state/job";
import { selectedBlock, selection, tool } from "../state/selection";
import { textOf } from "../words";
import { AsideCard } from "./AsideCard";
import { BlockCard } from "./BlockCard";
import { BandCard, GuttersCard } from "./bands";
import { Card } from "./Card";
import { DrawingCard } from "./DrawingCard";
import { TableCard } from "./TableCard";

/** Under the pages: why the chosen thing was read as it was, and how to change that. */
export function Details({ job }: { job: Job }) {
  const block = selectedBlock(job);
  return (
    <section class="details" aria-label="Details" aria-live="polite">
      <ChosenCard job={job} />
      {block && <p class="unseen">{textOf(block.spans)}</p>}
    </section>
  );
}

function ChosenCard({ job }: { job: Job }) {
  if (tool.value !== "select") return <DrawingCard job={job} />;
  const chosen = selection.value;
  const view = chosen && job.pages.of(chosen.page).value;
  if (!chosen || !view) return null;
  if (chosen.kind === "gutters") return <GuttersCard job={job} view={view} />;
  if (chosen.kind === "band") {
    const band = closest(view.bands, chosen.box, ({ box }) => [box]);
    return band ? <BandCard view={view} band={band} /> : null;
  }
  if (chosen.kind === "block") {
    const block = selectedBlock(job);
    const table = block && view.tables.find((each) => each.block === block.id);
    if (table) return <TableCard job={job} view={view} table={table} />;
    return block ? <BlockCard job={job} view={view} block={block} box={chosen.box} /> : null;
  }
  const message = chosen.kind === "spot" ? chosen.message : undefined;
  const entry = closest(view.aside, chosen.box, ({ box }) => [box]);
  if (entry) return <AsideCard job={job} entry={entry} message={message} />;
  return message ? (
    <Card title="Warning" note={`page ${view.number}`}>
      <p>{message}</p>
    </Card>
  ) : null;
}
