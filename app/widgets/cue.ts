// An input that can be drawn on, with its pens, and the tools that damage it.

import { html, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Picture } from "../generated";
import * as pictures from "../state/pictures";
import { DARK, HALVES, LIGHT, OFF, ON, type Reading, UNKNOWN } from "../state/pictures";
import { button, iconButton } from "./buttons";
import "./editor";
import { Part } from "./element";
import { caption } from "./figure";
import { inkColour } from "./paint";

type Pen = [ink: number, text: string, label: string];
const [ERASER, PENCIL, BLUR]: [Pen, Pen, Pen] = [
  [OFF, "−1", "Off"],
  [ON, "1", "On"],
  [UNKNOWN, "?", "Unknown"],
];
const PENS: Record<Reading, Pen[]> = {
  pattern: [ERASER, PENCIL],
  cue: [ERASER, BLUR, PENCIL],
  grey: [ERASER, BLUR, PENCIL],
  levels: [
    [OFF, "−3", "White"],
    [LIGHT, "−1", "Light grey"],
    [DARK, "1", "Dark grey"],
    [ON, "3", "Black"],
  ],
};

abstract class CuePart extends Part {
  @property({ attribute: false }) picture!: Picture;
  @property() reading: Reading = "cue";
  @property() name = "Input";
  onChange: (picture: Picture, more?: boolean) => void = () => {};
}

@customElement("hebb-cue")
export class Cue extends CuePart {
  @state() private pen = ON;

  protected override render(): TemplateResult {
    const { picture, reading, name } = this;
    const pen = ([ink, text, label]: Pen) => html`<button class="pen ${ink > 0 ? "dark" : ""}"
      .style=${`background: ${inkColour(ink)}`} aria-pressed=${ink === this.pen}
      aria-label="${text}, ${label} pen" title="${label} pen"
      @click=${() => {
        this.pen = ink;
      }}>${text}</button>`;
    return html`<figure class="large">
      ${caption(html`${name} <em>draw here</em>`, { name, grid: picture, reading })}
      <hebb-editor .grid=${picture} label=${name} reading=${reading} .pen=${this.pen}
        .inks=${PENS[reading].map(([ink]) => ink)} .onPaint=${this.onChange}></hebb-editor>
      <div class="pens" role="group" aria-label="Pens for ${name}">${PENS[reading].map(pen)}</div>
    </figure>`;
  }
}

@customElement("hebb-tools")
export class Tools extends CuePart {
  @state() private count?: number;

  protected override render(): unknown {
    const { picture, reading, name } = this;
    const size = picture.data.length;
    const count = Math.min(size, this.count ?? Math.ceil(size / 10));
    const hidden = reading === "levels" ? OFF : UNKNOWN;
    const apply = (tool: () => Picture) => () => this.onChange(tool());
    const scatter = (change: (ink: number) => number) =>
      apply(() => pictures.scatter(picture, count, change));
    const shift = (way: "left" | "up" | "down" | "right", down: number, right: number) => {
      const cells = Math.ceil(Math.max(...picture.shape) / 64);
      return iconButton(
        way,
        `Shift ${way}`,
        apply(() => pictures.shift(picture, down * cells, right * cells)),
      );
    };
    const hide = ({ target }: Event) => {
      const select = target as HTMLSelectElement;
      const half = select.value as keyof typeof HALVES | "random";
      select.value = "";
      if (half === "random") scatter(() => hidden)();
      else this.onChange(pictures.hide(picture, half, hidden));
    };
    const setCount = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      this.count = Math.max(1, Math.min(size, Math.round(input.valueAsNumber) || 1));
      input.value = String(this.count);
    };
    return html`<div class="tools" role="group" aria-label="Tools for ${name}">
      <span class="note">${name}</span>
      <span class="joined">
        ${button(
          "Add noise",
          scatter((ink) => -ink),
        )}
        <input type="number" aria-label="Pixels to flip" title="Pixels to flip" min="1" max=${size}
          .value=${String(count)} @change=${setCount} />
      </span>
      <select aria-label="Hide a part" @change=${hide}>
        <option value="" hidden selected>Hide…</option>
        ${Object.keys(HALVES).map((half) => html`<option value=${half}>${half} half</option>`)}
        <option value="random">${count} pixels</option>
      </select>
      ${button(
        "Invert",
        apply(() => pictures.invert(picture)),
      )}
      <span class="joined">${shift("left", 0, -1)}${shift("up", -1, 0)}${shift("down", 1, 0)}${shift("right", 0, 1)}</span>
      ${button(
        "Clear",
        apply(() => pictures.blank(picture.shape)),
      )}
    </div>`;
  }
}
