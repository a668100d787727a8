import { computed } from "@preact/signals";
import { readTemplate } from "../../engine";
import { count } from "../words";
import type { Job } from "./job";
import { notify } from "./notice";
import { stored } from "./stored";

export interface Template {
  name: string;
  /** The template file, as the engine wrote it. */
  text: string;
}

const store = stored<{ templates: Template[] }>("templates", { templates: [] });

export const templates = computed(() => store.current.value.templates);
export const clearTemplates = store.clear;

const others = (all: Template[], name: string) => all.filter((each) => each.name !== name);

export function keepTemplate(template: Template) {
  store.update((now) => ({ templates: [...others(now.templates, template.name), template] }));
}

export function forgetTemplate(name: string) {
  store.update((now) => ({ templates: others(now.templates, name) }));
}

export async function applyTemplate({ name, text }: Template, jobs: readonly Job[]) {
  const options = await readTemplate(text);
  for (const job of jobs) job.adopt(options);
  notify(`Applied “${name}” to ${count(jobs.length, "file")}.`);
}
