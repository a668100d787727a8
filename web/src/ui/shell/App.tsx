import { X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { current, openFiles } from "../state/jobs";
import { notice } from "../state/notice";
import { Button } from "../widgets/Button";
import { FILE_INPUT } from "./choose";
import { Header } from "./Header";
import { dragging, listenToWindow } from "./listen";
import { Rail, SidePanel } from "./Sidebar";
import { Welcome } from "./Welcome";
import { Workspace } from "./Workspace";

export function App() {
  const job = current.value;
  useLayoutEffect(listenToWindow, []);
  function onChange({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    openFiles([...(input.files ?? [])]);
    input.value = ""; // or choosing the same file again would go unnoticed
  }
  return (
    <>
      <input id={FILE_INPUT} type="file" accept=".pdf,application/pdf" multiple hidden onChange={onChange} />
      {job ? (
        <div class="app">
          <Header job={job} />
          <Rail job={job} />
          <SidePanel job={job} />
          <Workspace key={job.id} job={job} />
        </div>
      ) : (
        <Welcome />
      )}
      <DropTarget />
      <Notice />
    </>
  );
}

function DropTarget() {
  return dragging.value ? <div class="drop-target">Drop to open</div> : null;
}

function Notice() {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <p class={`notice ${shown.kind}`}>
          {shown.text}
          {shown.kind === "problem" && (
            <Button look="quiet" icon={X} label="Dismiss" onClick={() => (notice.value = null)} />
          )}
        </p>
      )}
    </div>
  );
}
