import { noticesUrl, offline, singleFile } from "../../engine";
import { resetSettings } from "../state/jobs";
import { notify, perform } from "../state/notice";
import { clearPreferences } from "../state/preferences";
import { clearTemplates } from "../state/templates";
import { Button } from "../widgets/Button";

const OFFLINE = {
  ready: "Ready to work offline.",
  preparing: "Getting ready to work offline…",
  unavailable: "This browser will not keep the app for offline use.",
};

/** The state of the offline app, the single file, and the licences. */
export function Colophon() {
  async function showLicences() {
    const link = Object.assign(document.createElement("a"), { href: await noticesUrl(), target: "_blank" });
    link.click();
  }
  return (
    <div class="colophon">
      <p data-testid="offline" data-offline={offline.state.value}>
        {OFFLINE[offline.state.value]} <Update />
      </p>
      {singleFile && (
        <p>
          <a href={singleFile.url} download="broadsheet.html">
            Download the app as one file
          </a>{" "}
          ({Math.round(singleFile.bytes / 1e6)} MB). It opens by double-click.
          <span class="checksum">
            SHA-256 <code data-testid="sha256">{singleFile.sha256}</code>
          </span>
        </p>
      )}
      <p>
        Free software under the MIT licence.{" "}
        <Button look="link" onClick={() => perform(showLicences)}>
          Licences
        </Button>
      </p>
    </div>
  );
}

function Update() {
  async function update() {
    if (!(await offline.applyUpdate()))
      notify("Close Broadsheet’s other tabs first, so that no work is lost.", "problem");
  }
  return offline.updateWaiting.value ? (
    <>
      A new version is ready.{" "}
      <Button look="link" onClick={() => perform(update)}>
        Reload to update
      </Button>
    </>
  ) : null;
}

export function ClearStorage() {
  function clear() {
    if (!confirm("Delete the settings and templates stored in this browser?")) return;
    resetSettings();
    clearPreferences();
    clearTemplates();
    notify("Stored settings and templates were cleared.");
  }
  return (
    <p class="colophon">
      This browser stores your settings and templates, and never a document.{" "}
      <Button look="link" onClick={clear}>
        Clear them
      </Button>
    </p>
  );
}
