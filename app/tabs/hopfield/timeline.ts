// One moment of a run. The page holds the state after each sweep, and Python fills in between.

import { html, type TemplateResult } from "lit";
import type { Frame, Sweep } from "../../generated";
import type { LabPart } from "../../parts/lab";
import { Query } from "../../python/query";
import { button } from "../../widgets/buttons";
import { cellName, number } from "../../widgets/text";
import { Player } from "../player";

export type Run = Query<"hopfield.run">;
type Moment = Pick<Frame, "state" | "overlaps"> & Partial<Frame>;

/** The patterns, by how strongly the state at the end of a sweep overlaps them. */
export function nearestPatterns(sweep?: Sweep): number[] {
  const last = sweep?.overlaps.data.slice(-sweep.overlaps.shape[1]) ?? [];
  return [...last.keys()].sort((a, b) => Math.abs(last[b] ?? 0) - Math.abs(last[a] ?? 0));
}

const STATES = ["off", "unknown", "on"];

export class Timeline {
  readonly player: Player;
  private readonly frame: Query<"hopfield.frame">;

  constructor(
    host: LabPart,
    private readonly run: Run,
  ) {
    this.player = new Player(host, {
      subject: () => run.answered,
      length: () => Math.max(0, run.parts.length - 1) * this.turns,
      perSecond: () => this.turns / (this.turns === 1 ? 0.7 : 3),
    });
    this.frame = new Query(host, "hopfield.frame", () => this.question());
  }

  /** How many steps make a sweep. */
  private get turns(): number {
    return this.run.parts[0]?.turns ?? 1;
  }

  /** In sweeps. */
  get time(): number | undefined {
    return this.player.atEnd ? undefined : this.player.step / this.turns;
  }

  private question() {
    const { turns, run } = this;
    const { step, touched } = this.player;
    if (turns === 1 || step === 0 || !touched) return false;
    const sweep = Math.ceil(step / turns) - 1;
    const [before, after] = run.parts.slice(sweep).map(({ state }) => state);
    if (!run.answered || !before || !after) return false;
    return { ...run.answered, before, after, sweep, turns: step - sweep * turns };
  }

  get moment(): Moment | undefined {
    const sweep = this.run.parts[Math.floor(this.player.step / this.turns)];
    if (this.frame.value || !sweep) return this.frame.value;
    const overlaps = [...sweep.overlaps.data.slice(-sweep.overlaps.shape[1])];
    return { state: sweep.state, energy: sweep.energies.at(-1) ?? undefined, overlaps };
  }

  private describe(): string {
    const { neuron, field = 0, was = 0, now = 0, energy, state } = this.moment ?? {};
    if (!state) return "";
    const { step } = this.player;
    const sweep = step ? `Sweep ${Math.ceil(step / this.turns)}` : "The input";
    const head = energy === undefined ? `${sweep}.` : `${sweep}: energy ${number(energy)}.`;
    if (neuron === undefined) return head;
    const felt = `feels a field of ${number(field)}${field === 0 ? " (a tie)" : ""}`;
    const did = `${was === now ? "stays" : "turns"} ${STATES[now + 1]}`;
    return `${head} The neuron at ${cellName(neuron, state.shape[1])} ${felt} and ${did}.`;
  }

  render(): TemplateResult {
    const { player, turns } = this;
    const steps = html`${button("Step neuron", () => player.go(player.from + 1), turns === 1)}
      ${button("Step sweep", () => player.go((Math.floor(player.from / turns) + 1) * turns))}`;
    return player.render(steps, this.describe());
  }
}
