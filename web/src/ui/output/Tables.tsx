import { useSignalEffect } from "@preact/signals";
import { Copy, Download, Table2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { TableSummary } from "../../view";
import type { Job } from "../state/job";
import { chooseTool, selectedBlock, textTarget } from "../state/selection";
import { uncover } from "../state/shell";
import { copyTable, downloadTable } from "../takeaway/downloads";
import { Button } from "../widgets/Button";
import { isInView, useVirtual, VirtualList } from "../widgets/VirtualList";
import { count, METHODS, runName, runsOf, share } from "../words";
import { Grid } from "./Grid";

const partsOf = (tables: TableSummary[]) =>
  tables.flatMap((table, index) => table.pages.map((page) => ({ table, index, page })));
const guessHeight = (table?: TableSummary) => 80 + (table ? (32 * table.rowCount) / table.pages.length : 0);

export function Tables({ job, tables }: { job: Job; tables: TableSummary[] }) {
  const parts = useMemo(() => partsOf(tables), [tables]);
  const virtual = useVirtual({ count: parts.length, size: (at) => guessHeight(parts[at]?.table), overscan: 1 });

  useSignalEffect(() => {
    const page = textTarget.value?.page;
    const block = page && selectedBlock(job);
    if (!block) return;
    const all = partsOf(job.result.peek()?.view.tables ?? []);
    const at = all.findIndex((part) => part.page === page && part.table.block === block.id);
    const { list } = virtual;
    if (at >= 0 && !isInView(list, at)) list.scrollElement?.scrollTo({ top: list.measurementsCache[at]?.start });
  });

  return (
    <>
      {parts.length === 0 && <NoTables />}
      <VirtualList virtual={virtual} measured class="tables" label="All tables">
        {(at) => parts[at] && <Part job={job} {...parts[at]} />}
      </VirtualList>
    </>
  );
}

function NoTables() {
  function draw() {
    chooseTool("table");
    uncover("pages");
  }
  return (
    <div class="message">
      <h2>No tables were found</h2>
      <p>If one was missed, draw a box around it and its rows and columns will be worked out.</p>
      <Button icon={Table2} onClick={draw}>
        Draw one on the page
      </Button>
    </div>
  );
}

function Part({ job, table, index, page }: { job: Job; table: TableSummary; index: number; page: number }) {
  const block = job.pages.of(page).value?.blocks.find(({ id }) => id === table.block);
  const pages = runsOf(table.pages).map((run) => runName(run));
  const facts = [
    `${table.pages.length > 1 ? "pages" : "page"} ${pages.join(", ")}`,
    `${count(table.rowCount, "row")} by ${count(table.columnCount, "column")}`,
    `${METHODS[table.method]}, ${share(table.confidence)}`,
  ];
  const name = `table ${index + 1}`;
  return (
    <div class="table-part" style={block ? undefined : { height: `${guessHeight(table)}px` }}>
      {page === table.pages[0] ? (
        <header>
          <h2>Table {index + 1}</h2>
          <span class="note">{facts.join(" · ")}</span>
          <Button look="quiet" icon={Copy} label={`Copy ${name}`} onClick={() => copyTable(job, table.block)}>
            Copy
          </Button>
          <Button look="quiet" icon={Download} label={`CSV of ${name}`} onClick={() => downloadTable(job, index)}>
            CSV
          </Button>
        </header>
      ) : (
        <div class="page-mark" data-page={page} data-note=" · continued" />
      )}
      {block?.grid && <Grid key={block.id} job={job} block={block} grid={block.grid} page={page} />}
    </div>
  );
}
