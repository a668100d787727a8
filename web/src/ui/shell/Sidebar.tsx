import {
  ClipboardList,
  FileImage,
  Files as FilesIcon,
  type LucideIcon,
  PencilRuler,
  Search,
  SlidersHorizontal,
  Text,
  X,
} from "lucide-preact";
import { offline } from "../../engine";
import { Corrections } from "../panels/Corrections";
import { Files } from "../panels/Files";
import { Find } from "../panels/Find";
import { Report } from "../panels/Report";
import { Settings } from "../panels/Settings";
import { correctionsOf } from "../state/corrections";
import type { Job } from "../state/job";
import { changedSettings, jobs } from "../state/jobs";
import { type Panel, pane, panel, uncover } from "../state/shell";
import { Button } from "../widgets/Button";

const PANELS: Record<Panel, [name: string, icon: LucideIcon]> = {
  files: ["Files", FilesIcon],
  find: ["Find", Search],
  report: ["Report", ClipboardList],
  corrections: ["Corrections", PencilRuler],
  settings: ["Settings", SlidersHorizontal],
};
const PANES = [
  ["pages", "Pages", FileImage],
  ["text", "Text", Text],
] as const;

export function Rail({ job }: { job: Job }) {
  const tallies: Record<Panel, number | string> = {
    files: jobs.value.length > 1 ? jobs.value.length : 0,
    find: 0,
    report: job.result.value?.view.warnings.length ?? 0,
    corrections: correctionsOf(job).length,
    settings: offline.updateWaiting.value ? "new" : changedSettings(job).length,
  };
  return (
    <nav class="rail" aria-label="Panels">
      {PANES.map(([name, title, Icon]) => (
        <button
          key={name}
          type="button"
          class="switch"
          aria-pressed={pane.value === name && !panel.value}
          onClick={() => uncover(name)}
        >
          <Icon size={19} strokeWidth={1.6} aria-hidden="true" />
          {title}
        </button>
      ))}
      {(Object.keys(PANELS) as Panel[]).map((name) => {
        const [title, Icon] = PANELS[name];
        return (
          <button
            key={name}
            type="button"
            id={`open-${name}`}
            aria-expanded={panel.value === name}
            onClick={() => (panel.value = panel.value === name ? null : name)}
          >
            <Icon size={19} strokeWidth={1.6} aria-hidden="true" />
            {title} {tallies[name] !== 0 && <span class={`tally ${name}`}>{tallies[name]}</span>}
          </button>
        );
      })}
    </nav>
  );
}

export function closePanel() {
  document.getElementById(`open-${panel.value}`)?.focus();
  panel.value = null;
}

export function SidePanel({ job }: { job: Job }) {
  const name = panel.value;
  if (!name) return null;
  const view = job.result.value?.view;
  return (
    <aside class="panel" aria-labelledby="panel-title">
      <header class="toolbar">
        <h2 id="panel-title">{PANELS[name][0]}</h2>
        <Button look="quiet" icon={X} label="Close the panel" onClick={closePanel} />
      </header>
      <div class="panel-body" key={name}>
        {name === "files" && <Files />}
        {name === "find" && view && <Find key={job.id} job={job} view={view} />}
        {name === "report" && view && <Report key={job.id} job={job} view={view} />}
        {(name === "find" || name === "report") && !view && <p class="note">This appears once every page is read.</p>}
        {name === "corrections" && <Corrections job={job} />}
        {name === "settings" && <Settings job={job} />}
      </div>
    </aside>
  );
}
