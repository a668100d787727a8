import { FileText, FolderOpen } from "lucide-preact";
import { engine, openSample } from "../../engine";
import { openFiles } from "../state/jobs";
import { perform } from "../state/notice";
import { Button } from "../widgets/Button";
import { ClearStorage, Colophon } from "./Colophon";
import { chooseFolder, choosePdfs } from "./choose";
import { Illustration } from "./Illustration";
import { Mark } from "./Mark";

const POINTS = [
  [
    "See why",
    "Columns, reading order and tables are drawn on the page, each with its evidence. Every word is accounted for: it is in the output, or set aside with a reason.",
  ],
  [
    "Correct it",
    "Drag a divider, draw a table that was missed, or leave out a region. Save the corrections as a template, and use it on a whole folder at once.",
  ],
  [
    "Keep it private",
    "Your files never leave this machine, scans included. The browser itself forbids this page to contact any other site, and it works with the network off.",
  ],
];

export function Welcome() {
  return (
    <div class="welcome">
      <header>
        <h1>
          <Mark /> Broadsheet
        </h1>
        <p class="engine" role="status" data-engine={engine.state.value}>
          {{ loading: "Loading the engine…", ready: "Ready", failed: "Not available" }[engine.state.value]}
        </p>
      </header>
      <main>
        <div class="hero">
          <div>
            <h2>
              PDF to Markdown, with the columns <em>in order</em> and the tables <em>in cells.</em>
            </h2>
            <p class="note">Drop PDFs or a folder anywhere on this page. They are converted here, in your browser.</p>
            {engine.state.value === "failed" && (
              <p class="wrong" role="alert">
                {engine.failure.value}
              </p>
            )}
            <div class="actions">
              <Button look="primary" icon={FileText} onClick={choosePdfs}>
                Open PDFs
              </Button>
              <Button icon={FolderOpen} onClick={chooseFolder}>
                Open a folder
              </Button>
              <Button look="link" onClick={() => perform(async () => openFiles([await openSample()]))}>
                Try the sample
              </Button>
            </div>
          </div>
          <Illustration />
        </div>
        <div class="points">
          {POINTS.map(([title, text]) => (
            <section key={title}>
              <h3>{title}</h3>
              <p>{text}</p>
            </section>
          ))}
        </div>
      </main>
      <footer>
        <Colophon />
        <ClearStorage />
      </footer>
    </div>
  );
}
