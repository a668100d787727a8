import type { Options } from "../../engine";
import { stored } from "./stored";

export type Theme = "system" | "light" | "dark";
export type Layer = "columns" | "order" | "tables" | "roles" | "aside";

/** The options that suit any file. A page range or revealed text would silently change the next one. */
export type Settings = Partial<
  Omit<Options, "pages" | "password" | "reveal_hidden" | "corrections" | "template_page_size">
>;

interface Preferences {
  settings: Settings;
  theme: Theme;
  layers: Layer[];
}

const store = stored<Preferences>("settings", {
  settings: {},
  theme: "system",
  layers: ["columns", "order", "tables", "aside"],
});

export const { current: preferences, update: updatePreferences, clear: clearPreferences } = store;
