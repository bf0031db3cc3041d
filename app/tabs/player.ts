// Playing back a run of steps, with buttons and a slider.

import {
  html,
  type ReactiveController,
  type ReactiveControllerHost,
  type TemplateResult,
} from "lit";
import { live } from "lit/directives/live.js";
import { iconButton, mainButton } from "../widgets/buttons";

interface Recording {
  /** When this changes, it is a new run. */
  subject(): unknown;
  length(): number;
  perSecond(): number;
}

const LONGEST_SECONDS = 10;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Player implements ReactiveController {
  /** Steps from the start. A new run shows its end. */
  private position = Infinity;
  private playing?: number;
  private subject?: unknown;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly recording: Recording,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    if (this.recording.subject() === this.subject) return;
    this.subject = this.recording.subject();
    this.pause();
    this.position = Infinity;
  }

  hostDisconnected(): void {
    this.pause();
  }

  get step(): number {
    return Math.min(Math.floor(this.position), this.recording.length());
  }

  get atEnd(): boolean {
    return this.step === this.recording.length();
  }

  get touched(): boolean {
    return this.position !== Infinity;
  }

  /** Where the next step starts: at the end, it goes round to the beginning. */
  get from(): number {
    return this.atEnd ? 0 : this.step;
  }

  go(position: number): void {
    this.pause();
    this.position = Math.max(0, Math.min(this.recording.length(), position));
    this.host.requestUpdate();
  }

  private pause(): void {
    cancelAnimationFrame(this.playing ?? 0);
    this.playing = undefined;
  }

  play(): void {
    const { from, recording } = this;
    const perSecond = Math.max(recording.perSecond(), recording.length() / LONGEST_SECONDS);
    const started = performance.now();
    const tick = () => {
      const seconds = (performance.now() - started) / 1000;
      this.go(from + perSecond * (calm.matches ? Math.floor(seconds) : seconds));
      if (!this.atEnd) this.playing = requestAnimationFrame(tick);
    };
    tick();
  }

  render(stepButtons: unknown, moment: string): TemplateResult {
    const { step, playing } = this;
    const scrub = ({ target }: Event) => this.go((target as HTMLInputElement).valueAsNumber);
    return html`<div class="player">
      <div class="row">
        ${iconButton("start", "Back to the input", () => this.go(0))}
        ${mainButton(playing ? "Pause" : "Play", () => (playing ? this.go(step) : this.play()))}
        ${stepButtons}
        <input type="range" aria-label="Timeline" max=${this.recording.length()} .value=${live(String(step))} @input=${scrub} />
      </div>
      <p class="note moment" aria-live=${playing ? "off" : "polite"}>${moment}</p>
    </div>`;
  }
}
