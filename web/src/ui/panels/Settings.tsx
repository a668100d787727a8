import { addOcrLanguage, engine, type Options, ocrLanguages } from "../../engine";
import { ClearStorage, Colophon } from "../shell/Colophon";
import { choose } from "../shell/choose";
import type { Job } from "../state/job";
import { changedSettings, changeSettings, jobs, resetSettings } from "../state/jobs";
import { preferences, type Settings as Shared, updatePreferences } from "../state/preferences";
import { Button } from "../widgets/Button";
import { Check, Choice, NumberField } from "../widgets/fields";

type NameOf<Value> = { [Name in keyof Shared]-?: Options[Name] extends Value ? Name : never }[keyof Shared];

const TABLE_FORMATS = { auto: "Automatic", pipe: "Pipe tables", html: "HTML" };
const THEMES = { system: "As the system", light: "Light", dark: "Dark" };

export function Settings({ job }: { job: Job }) {
  if (!engine.defaults.value) return <p class="note">The settings appear once the engine has loaded.</p>;
  const options = { ...engine.defaults.value, ...job.settings.value };
  const forThisFile = (change: Partial<Options>) => job.configure({ ...job.settings.value, ...change });
  const flag = (name: NameOf<boolean>, label: string) => (
    <Check label={label} value={options[name]} onChange={(value) => changeSettings({ [name]: value })} />
  );
  const amount = (name: NameOf<number>, label: string, min: number, max: number, step = 1) => (
    <NumberField
      {...{ label, min, max, step }}
      value={options[name]}
      onChange={(value) => changeSettings({ [name]: value })}
    />
  );
  return (
    <>
      <section>
        <h3>This file</h3>
        <label class="field">
          Pages
          <input
            key={options.pages}
            placeholder="All, or 1-3,7"
            autocomplete="off"
            defaultValue={options.pages ?? ""}
            onChange={(event) => forThisFile({ pages: event.currentTarget.value.trim() || null })}
          />
        </label>
        <Check
          label="Include hidden text"
          value={options.reveal_hidden}
          onChange={(value) => forThisFile({ reveal_hidden: value })}
        />
      </section>
      <section>
        <h3>Output</h3>
        {flag("keep_furniture", "Keep headers and footers")}
        {flag("page_markers", "Mark where each page starts")}
        <Choice
          label="Tables"
          value={options.table_format}
          choices={TABLE_FORMATS}
          onChange={(value) => changeSettings({ table_format: value })}
        />
        {amount("chunk_size", "Characters in a chunk", 100, 100_000)}
      </section>
      <section>
        <h3>Columns</h3>
        {flag("xy_cut", "Also cut at any wide gap (XY-cut)")}
        {amount("min_gutter", "Narrowest gutter, pt", 1, 100, 0.5)}
      </section>
      <section>
        <h3>Tables</h3>
        {flag("detect_tables", "Look for tables")}
        {amount("table_min_gap", "Narrowest gap, pt", 1, 100, 0.5)}
        {amount("table_alignment_tolerance", "Alignment tolerance, pt", 0, 50, 0.5)}
        {amount("table_min_rows", "Fewest rows", 1, 100)}
        {amount("table_min_columns", "Fewest columns", 1, 100)}
        {amount("table_min_confidence", "Least confidence", 0, 1, 0.05)}
        <p class="note">Lengths are for 10 pt text, and scale with it.</p>
        <Button disabled={changedSettings(job).length === 0} onClick={resetSettings}>
          Reset the settings
        </Button>
      </section>
      <Ocr />
      <section>
        <h3>This app</h3>
        <Choice
          label="Appearance"
          value={preferences.value.theme}
          choices={THEMES}
          onChange={(theme) => updatePreferences(() => ({ theme }))}
        />
        <ClearStorage />
        <Colophon />
      </section>
    </>
  );
}

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });
const languageName = (code: string) => (/^[a-z]{3}$/.test(code) ? LANGUAGES.of(code) : code);

function Ocr() {
  async function addLanguages(files: File[]) {
    for (const file of files) await addOcrLanguage(file);
    for (const job of jobs.value)
      if (job.result.value?.view.pages.some((page) => page.source === "ocr")) void job.run();
  }
  return (
    <section>
      <h3>Scans</h3>
      <p class="note">
        OCR reads {ocrLanguages.value.map(languageName).join(", ")}. For another language, open its Tesseract{" "}
        <code>.traineddata</code> file.
      </p>
      <Button onClick={() => choose({ accept: ".traineddata,.gz", multiple: true }, addLanguages)}>
        Open a language file
      </Button>
    </section>
  );
}
