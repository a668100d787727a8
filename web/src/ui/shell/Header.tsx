import { ChevronDown, Download, FolderOpen } from "lucide-preact";
import type { Job } from "../state/job";
import { download, downloadEverything, downloadMarkdown, FORMATS, hasTables } from "../takeaway/downloads";
import { Button } from "../widgets/Button";
import { Menu, MenuItem } from "../widgets/Menu";
import { choosePdfs } from "./choose";
import { Mark } from "./Mark";
import { Status } from "./Status";

export function Header({ job }: { job: Job }) {
  const disabled = !job.hasOutput.value;
  return (
    <header class="masthead">
      <h1>
        <Mark /> <span>Broadsheet</span>
      </h1>
      <Status job={job} />
      <Button icon={FolderOpen} label="Open PDFs" onClick={choosePdfs}>
        Open
      </Button>
      <div class="split">
        <Button
          look="primary"
          icon={Download}
          label="Download Markdown"
          data-testid="download-markdown"
          disabled={disabled}
          onClick={() => downloadMarkdown(job)}
        >
          Download Markdown
        </Button>
        <Menu look="primary" icon={ChevronDown} label="Other formats" disabled={disabled}>
          {FORMATS.map(({ format, name, note, tables }) => (
            <MenuItem
              key={format}
              note={note}
              disabled={tables && !hasTables(job)}
              onClick={() => download(job, format)}
            >
              {name}
            </MenuItem>
          ))}
          <hr />
          <MenuItem note=".zip" onClick={() => downloadEverything([job])}>
            Everything, with figures
          </MenuItem>
        </Menu>
      </div>
    </header>
  );
}
