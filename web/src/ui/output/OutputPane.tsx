import { Copy, LocateFixed, TriangleAlert } from "lucide-preact";
import type { DocumentView } from "../../view";
import { visitWarning } from "../panels/Warnings";
import type { Job } from "../state/job";
import { selection } from "../state/selection";
import { panel, type Tab, tab, uncover } from "../state/shell";
import { copyMarkdown } from "../takeaway/downloads";
import { Button } from "../widgets/Button";
import { figure } from "../words";
import { Preview } from "./Preview";
import { Source } from "./Source";
import { Tables } from "./Tables";

const TABS: [Tab, string][] = [
  ["preview", "Preview"],
  ["source", "Markdown"],
  ["tables", "Tables"],
];

export function OutputPane({ job }: { job: Job }) {
  const result = job.result.value;
  return (
    <div class="pane output-pane">
      <div class="toolbar">
        <Tabs tables={result?.view.tables.length ?? 0} />
        <span class="spacer" />
        <Button
          look="quiet"
          icon={Copy}
          label="Copy the Markdown"
          disabled={!job.hasOutput.value}
          onClick={() => copyMarkdown(job)}
        >
          Copy
        </Button>
      </div>
      {result && <FirstWarning view={result.view} />}
      <div id="output" class="output" role="tabpanel" aria-labelledby={`tab-${tab.value}`} data-testid="markdown">
        {tab.value === "preview" && <Preview job={job} />}
        {tab.value === "source" && result && <Source job={job} result={result} />}
        {tab.value === "tables" && result && <Tables job={job} tables={result.view.tables} />}
        {tab.value !== "preview" && !result && <p class="message note">This appears once every page is read.</p>}
      </div>
      <ShowOnPage />
    </div>
  );
}

function Tabs({ tables }: { tables: number }) {
  function onKeyDown({ key }: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = by && TABS.at((TABS.findIndex(([name]) => name === tab.value) + by) % TABS.length);
    if (!next) return;
    tab.value = next[0];
    document.getElementById(`tab-${next[0]}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label="Output" onKeyDown={onKeyDown}>
      {TABS.map(([name, title]) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={`tab-${name}`}
          aria-controls="output"
          aria-selected={tab.value === name}
          tabIndex={tab.value === name ? 0 : -1}
          onClick={() => (tab.value = name)}
        >
          {title} {name === "tables" && tables > 0 && <span class="tally">{figure(tables)}</span>}
        </button>
      ))}
    </div>
  );
}

function FirstWarning({ view: { warnings } }: { view: DocumentView }) {
  const [first] = warnings;
  if (!first || panel.value === "report") return null;
  return (
    <div class="banner">
      <TriangleAlert size={16} aria-hidden="true" />
      <p>{first.message}</p>
      {first.page !== null && (
        <Button look="link" onClick={() => visitWarning(first)}>
          Show me
        </Button>
      )}
      {warnings.length > 1 && (
        <Button look="link" onClick={() => (panel.value = "report")}>
          {figure(warnings.length - 1)} more
        </Button>
      )}
    </div>
  );
}

/** Where only one pane fits, the way from a chosen sentence to its place. */
function ShowOnPage() {
  return selection.value?.kind === "block" ? (
    <div class="show-on-page">
      <Button look="primary" icon={LocateFixed} onClick={() => uncover("pages")}>
        Show on the page
      </Button>
    </div>
  ) : null;
}
