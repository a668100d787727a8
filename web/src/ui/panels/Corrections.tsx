import { useSignal } from "@preact/signals";
import { Download, Files, FolderOpen, Repeat2, Trash2 } from "lucide-preact";
import { type Correction, writeTemplate } from "../../engine";
import { choose } from "../shell/choose";
import { correctionsOf, revise } from "../state/corrections";
import type { Job } from "../state/job";
import { applyToAll, jobs, openFiles } from "../state/jobs";
import { notify, perform } from "../state/notice";
import { currentPage, visitSpot } from "../state/selection";
import { applyTemplate, forgetTemplate, keepTemplate, templates } from "../state/templates";
import { save } from "../takeaway/save";
import { Button } from "../widgets/Button";
import { LongList } from "../widgets/LongList";
import { count, roleName } from "../words";

export function Corrections({ job }: { job: Job }) {
  const corrections = correctionsOf(job);
  return (
    <>
      <section>
        {corrections.length === 0 && (
          <p class="note">
            None yet. Click a table or a paragraph on the page to change it, or use the tools above the page.
          </p>
        )}
        <LongList items={corrections} class="entries">
          {(correction, index) => <CorrectionRow key={index} job={job} correction={correction} />}
        </LongList>
        {corrections.length > 0 && jobs.value.length > 1 && (
          <Button icon={Files} onClick={() => applyToAll(job)}>
            Apply to all {jobs.value.length} files
          </Button>
        )}
      </section>
      <Templates job={job} />
    </>
  );
}

function describe(correction: Correction) {
  switch (correction.kind) {
    case "draw_table":
      return correction.columns ? `Table of ${count(correction.columns.length + 1, "column")}` : "Table";
    case "set_gutters":
      return `Read as ${count(correction.gutters.length + 1, "column")}`;
    case "set_role":
      return roleName(correction);
    default:
      return { not_table: "Not a table", exclude: "Excluded region", restore: "Restored text" }[correction.kind];
  }
}

function CorrectionRow({ job, correction }: { job: Job; correction: Correction }) {
  const name = describe(correction);
  function visit() {
    const page = correction.page ?? currentPage.value;
    if (correction.kind === "set_gutters") visitSpot({ kind: "gutters", page, box: [0, 0, 0, 0] });
    else visitSpot({ kind: correction.kind === "exclude" ? "aside" : "block", page, box: correction.box });
  }
  return (
    <li>
      <button type="button" class="row" onClick={visit}>
        <span class="stack">
          {name} <span class="note">{correction.page === null ? "On every page" : `Page ${correction.page}`}</span>
        </span>
      </button>
      {correction.page !== null && (
        <Button
          look="quiet"
          icon={Repeat2}
          label={`Repeat on all pages: ${name}`}
          onClick={() => revise(job, [correction], [{ ...correction, page: null }])}
        />
      )}
      <Button look="quiet" icon={Trash2} label={`Remove: ${name}`} onClick={() => revise(job, [correction])} />
    </li>
  );
}

function Templates({ job }: { job: Job }) {
  const typed = useSignal("");
  function keep(event: Event) {
    event.preventDefault();
    void perform(async () => {
      const name = typed.value.trim();
      keepTemplate({ name, text: await writeTemplate(job.options) });
      typed.value = "";
      notify(`Saved “${name}” in this browser.`);
    });
  }
  const downloadCurrent = () => perform(async () => save("template.json", await writeTemplate(job.options)));
  return (
    <section>
      <h3>Templates</h3>
      <p class="note">
        A template holds this file’s corrections and settings, and none of its text. Use it on other files here, or with{" "}
        <code>--template</code> on the command line.
      </p>
      <form class="inline" onSubmit={keep}>
        <input
          aria-label="Template name"
          placeholder="Name"
          autocomplete="off"
          required
          pattern=".*\S.*"
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
        <Button type="submit">Save</Button>
      </form>
      <ul class="list entries">
        {templates.value.map((template) => (
          <li key={template.name}>
            <button type="button" class="row" onClick={() => perform(() => applyTemplate(template, jobs.value))}>
              <span class="stack">
                <span class="clipped">{template.name}</span>
                <span class="note">
                  Use on {jobs.value.length > 1 ? `all ${jobs.value.length} files` : "this file"}
                </span>
              </span>
            </button>
            <Button
              look="quiet"
              icon={Download}
              label={`Download ${template.name}`}
              onClick={() => save(`${template.name}.json`, template.text)}
            />
            <Button
              look="quiet"
              icon={Trash2}
              label={`Delete ${template.name}`}
              onClick={() => forgetTemplate(template.name)}
            />
          </li>
        ))}
      </ul>
      <div class="actions">
        <Button icon={Download} onClick={downloadCurrent}>
          Download as a template
        </Button>
        <Button icon={FolderOpen} onClick={() => choose({ accept: ".json" }, openFiles)}>
          Open a template
        </Button>
      </div>
    </section>
  );
}
