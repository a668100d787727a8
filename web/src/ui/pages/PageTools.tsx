import type { Signal } from "@preact/signals";
import { Columns3, Eraser, Layers, Minus, Plus, Redo2, Table2, Undo2 } from "lucide-preact";
import type { Job } from "../state/job";
import { type Layer, preferences, updatePreferences } from "../state/preferences";
import { chooseTool, currentPage, select, selection, type Tool, tool, visitPage } from "../state/selection";
import { Button } from "../widgets/Button";
import { Check } from "../widgets/fields";
import { Menu } from "../widgets/Menu";
import { figure, share } from "../words";

const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];
const LAYERS: [Layer, string][] = [
  ["columns", "Columns and bands"],
  ["order", "Reading order"],
  ["tables", "Tables and cells"],
  ["roles", "Block roles"],
  ["aside", "Text set aside"],
];

export function PageTools({ job, zoom }: { job: Job; zoom: Signal<number> }) {
  return (
    <div class="toolbar">
      <PageNumber job={job} />
      <Zoom zoom={zoom} />
      <LayerMenu />
      <span class="spacer" />
      <Corrections job={job} />
    </div>
  );
}

function PageNumber({ job }: { job: Job }) {
  const numbers = job.numbers.value;
  const last = numbers.at(-1) ?? 1;
  function go(input: HTMLInputElement) {
    const wanted = input.valueAsNumber || currentPage.value;
    const page = numbers.find((number) => number >= wanted) ?? last;
    input.value = `${page}`;
    visitPage(page);
  }
  return (
    <label class="page-number">
      <input
        type="number"
        aria-label="Page"
        min={1}
        max={last}
        value={Math.max(currentPage.value, numbers[0] ?? 1)}
        style={{ width: `${`${last}`.length + 2.2}ch` }}
        onChange={(event) => go(event.currentTarget)}
      />
      of {figure(job.result.value?.view.pageCount ?? last)}
    </label>
  );
}

function Zoom({ zoom }: { zoom: Signal<number> }) {
  const step = (by: number) => {
    const next = ZOOMS[ZOOMS.indexOf(zoom.value) + by];
    return { disabled: !next, onClick: () => (zoom.value = next ?? 1) };
  };
  return (
    <div class="group zoom">
      <Button look="quiet" icon={Minus} label="Zoom out" {...step(-1)} />
      <Button look="quiet" onClick={() => (zoom.value = 1)}>
        {zoom.value === 1 ? "Fit" : share(zoom.value)}
      </Button>
      <Button look="quiet" icon={Plus} label="Zoom in" {...step(1)} />
    </div>
  );
}

function LayerMenu() {
  const switchLayer = (layer: Layer, on: boolean) =>
    updatePreferences(({ layers }) => ({ layers: on ? [...layers, layer] : layers.filter((each) => each !== layer) }));
  return (
    <Menu look="quiet" icon={Layers} label="Layers" text="Layers">
      {LAYERS.map(([layer, name]) => (
        <Check
          key={layer}
          label={name}
          value={preferences.value.layers.includes(layer)}
          onChange={(on) => switchLayer(layer, on)}
        >
          <span class={`swatch ${layer}`} />
        </Check>
      ))}
    </Menu>
  );
}

function Corrections({ job }: { job: Job }) {
  const disabled = !job.result.value;
  const toggle = (name: Tool) => ({
    disabled,
    "aria-pressed": tool.value === name,
    onClick: () => chooseTool(tool.value === name ? "select" : name),
  });
  const settingGutters = selection.value?.kind === "gutters";
  const setGutters = () =>
    settingGutters ? chooseTool("select") : select({ kind: "gutters", page: currentPage.value, box: [0, 0, 0, 0] });
  return (
    <>
      <div class="group tools">
        <Button look="quiet" icon={Table2} label="Draw a table" {...toggle("table")}>
          Table
        </Button>
        <Button
          look="quiet"
          icon={Columns3}
          label="Set the columns"
          disabled={disabled}
          aria-pressed={settingGutters}
          onClick={setGutters}
        >
          Columns
        </Button>
        <Button look="quiet" icon={Eraser} label="Exclude a region" {...toggle("exclude")}>
          Exclude
        </Button>
      </div>
      <div class="group">
        <Button look="quiet" icon={Undo2} label="Undo" disabled={!job.edits.canUndo.value} onClick={() => job.undo()} />
        <Button
          look="quiet"
          icon={Redo2}
          label="Redo"
          disabled={!job.edits.canRedo.value}
          onClick={() => job.undo(1)}
        />
      </div>
    </>
  );
}
