import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./ui/shell/App";
import { appState } from "./ui/state/jobs";
import { preferences } from "./ui/state/preferences";
import "./ui/styles/index.css";

effect(() => {
  document.body.dataset.state = appState.value;
});
effect(() => {
  document.documentElement.dataset.theme = preferences.value.theme;
});

render(<App />, document.getElementById("app") as HTMLElement);
