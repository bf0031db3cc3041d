// Playing a run back. The page holds the state after each sweep, and Python fills in between.

import { html, type ReactiveController, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { LabPart } from "../../parts/lab";
import { Query } from "../../python/query";
import type { Grid, Picture } from "../../state/pictures";
import { button, iconButton, mainButton } from "../../widgets/buttons";
import { cellName, number } from "../../widgets/text";
import type { Verdict } from "../view";

export interface Sweep {
  state: Picture;
  /** Moments within the sweep, with the energy and a row of overlaps for each. */
  times: number[];
  energies: number[];
  overlaps: Grid;
  /** On the first part: how many steps make a sweep. */
  turns?: number;
  verdict?: Verdict | null;
}

interface Moment {
  state: Picture;
  energy?: number;
  overlaps: number[];
  neuron?: number;
  field?: number;
  was?: number;
  now?: number;
}

export type Run = Query<Sweep, { lesson: object }>;

/** The patterns, by how strongly the state at the end of a sweep overlaps them. */
export function nearestPatterns(sweep?: Sweep): number[] {
  const last = sweep?.overlaps.data.slice(-sweep.overlaps.shape[1]) ?? [];
  return [...last.keys()].sort((a, b) => Math.abs(last[b] ?? 0) - Math.abs(last[a] ?? 0));
}

const STATES = ["off", "unknown", "on"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Timeline implements ReactiveController {
  /** Steps from the start. A new run shows its end. */
  private position = Infinity;
  private playing?: number;
  private shownFor?: unknown;
  private readonly frame: Query<Moment>;

  constructor(
    private readonly host: LabPart,
    private readonly run: Run,
  ) {
    host.addController(this);
    this.frame = new Query(host, "hopfield.frame", () => this.question());
  }

  hostUpdate(): void {
    if (this.run.answered === this.shownFor) return;
    this.shownFor = this.run.answered;
    this.pause();
    this.position = Infinity;
  }

  hostDisconnected(): void {
    this.pause();
  }

  private get turns(): number {
    return this.run.parts[0]?.turns ?? 1;
  }

  private get length(): number {
    return Math.max(0, this.run.parts.length - 1) * this.turns;
  }

  private get step(): number {
    return Math.min(Math.floor(this.position), this.length);
  }

  get atEnd(): boolean {
    return this.step === this.length;
  }

  /** In sweeps. */
  get time(): number | undefined {
    return this.atEnd ? undefined : this.step / this.turns;
  }

  private question(): object | false {
    const { step, turns, run } = this;
    if (turns === 1 || step === 0 || this.position === Infinity) return false;
    const sweep = Math.ceil(step / turns) - 1;
    const [before, after] = run.parts.slice(sweep).map(({ state }) => state);
    return { ...run.answered, before, after, sweep, turns: step - sweep * turns };
  }

  get moment(): Moment | undefined {
    const sweep = this.run.parts[Math.floor(this.step / this.turns)];
    if (this.frame.value || !sweep) return this.frame.value;
    const overlaps = [...sweep.overlaps.data.slice(-sweep.overlaps.shape[1])];
    return { state: sweep.state, energy: sweep.energies.at(-1), overlaps };
  }

  private pause(): void {
    cancelAnimationFrame(this.playing ?? 0);
    this.playing = undefined;
  }

  private go(position: number): void {
    this.pause();
    this.position = Math.max(0, Math.min(this.length, position));
    this.host.requestUpdate();
  }

  /** Slow enough to follow in a small network, and never more than about ten seconds in all. */
  private play(): void {
    const from = this.atEnd ? 0 : this.step;
    const perSecond = Math.max(this.turns / (this.turns === 1 ? 0.7 : 3), this.length / 10);
    const started = performance.now();
    const tick = () => {
      const seconds = (performance.now() - started) / 1000;
      this.go(from + perSecond * (calm.matches ? Math.floor(seconds) : seconds));
      if (!this.atEnd) this.playing = requestAnimationFrame(tick);
    };
    tick();
  }

  private describe(): string {
    const { neuron, field = 0, was = 0, now = 0, energy, state } = this.moment ?? {};
    if (energy === undefined || !state) return "";
    const sweep = this.step ? `Sweep ${Math.ceil(this.step / this.turns)}` : "The input";
    const head = `${sweep}: energy ${number(energy)}.`;
    if (neuron === undefined) return head;
    const felt = `feels a field of ${number(field)}${field === 0 ? " (a tie)" : ""}`;
    const did = `${was === now ? "stays" : "turns"} ${STATES[now + 1]}`;
    return `${head} The neuron at ${cellName(neuron, state.shape[1])} ${felt} and ${did}.`;
  }

  render(): TemplateResult {
    const { step, turns, length, playing } = this;
    const from = this.atEnd ? 0 : step;
    const scrub = ({ target }: Event) => this.go((target as HTMLInputElement).valueAsNumber);
    return html`<div class="player">
      <div class="row">
        ${iconButton("start", "Back to the input", () => this.go(0))}
        ${mainButton(playing ? "Pause" : "Play", () => (playing ? this.go(step) : this.play()))}
        ${button("Step neuron", () => this.go(from + 1), turns === 1)}
        ${button("Step sweep", () => this.go((Math.floor(from / turns) + 1) * turns))}
        <input type="range" aria-label="Timeline" max=${length} .value=${live(String(step))} @input=${scrub} />
      </div>
      <p class="note moment" aria-live=${playing ? "off" : "polite"}>${this.describe()}</p>
    </div>`;
  }
}
