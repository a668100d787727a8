import { computed, signal } from "@preact/signals";

/** A value with undo and redo. */
export class History<Value> {
  private readonly state;
  readonly present;
  readonly canUndo;
  readonly canRedo;

  constructor(initial: Value) {
    this.state = signal({ steps: [initial], at: 0 });
    this.present = computed(() => this.state.value.steps[this.state.value.at] as Value);
    this.canUndo = computed(() => this.state.value.at > 0);
    this.canRedo = computed(() => this.state.value.at < this.state.value.steps.length - 1);
  }

  push(value: Value) {
    const { steps, at } = this.state.value;
    this.state.value = { steps: [...steps.slice(0, at + 1), value], at: at + 1 };
  }

  /** Whether there was a step to take. */
  step(by: -1 | 1): boolean {
    const { steps, at } = this.state.value;
    const possible = at + by >= 0 && at + by < steps.length;
    if (possible) this.state.value = { steps, at: at + by };
    return possible;
  }
}
