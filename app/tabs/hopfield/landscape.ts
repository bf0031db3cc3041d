import { html, nothing, svg } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Lesson } from "../../generated";
import { LabPart } from "../../parts/lab";
import { Query } from "../../python/query";
import { asLearned } from "../../state/lesson";
import { menu } from "../../widgets/controls";
import { caption } from "../../widgets/figure";
import { toCanvas } from "../../widgets/paint";
import { number } from "../../widgets/text";
import { nearestPatterns, type Run } from "./timeline";

type Place = [x: number, y: number];
@customElement("hebb-landscape")
export class Landscape extends LabPart {
  @property({ attribute: false }) run!: Run;
  /** The time being shown, in sweeps. Nothing means the end. */
  @property({ attribute: false }) now?: number;
  @state() private chosen: number[] = [];

  private readonly slice: Query<"hopfield.landscape"> = new Query(
    this,
    "hopfield.landscape",
    () => {
      const { answered, parts, error, current } = this.run;
      const [first = 0, second = 0] = this.corners;
      if (error || !answered || !parts.length || first === second) return false;
      if (!current) return this.slice.answered;
      return { ...answered, first, second, states: parts.map(({ state }) => state) };
    },
  );

  protected override get lesson(): Lesson {
    return asLearned(this.lab.lesson);
  }

  /** Unless others are chosen, the two patterns nearest to where the run ended. */
  private get corners(): number[] {
    const K = this.lesson.patterns.length;
    const nearest = nearestPatterns(this.run.value).filter((k) => k < K);
    return [0, 1].map((n) => ((this.chosen[n] ?? K) < K ? this.chosen[n] : nearest[n]) ?? 0);
  }

  protected override render(): unknown {
    const { patterns } = this.lesson;
    if (patterns.length < 2) return html`<p>A slice needs two stored patterns.</p>`;
    const { corners } = this;
    const [p, q] = corners.map((k) => patterns[k]?.name);
    const names = Object.fromEntries(patterns.map(({ name }, k) => [k, name]));
    const choose = (n: number) => (k: string) => {
      this.chosen = corners.with(n, Number(k));
    };
    return html`<div class="beside">
      ${this.renderSlice()}
      <div class="stack">
        <p><b>This is a slice, not the whole landscape.</b> From ${p}, going right flips the pixels in which ${q} differs, and
          going down flips the others. The corners are ${p} and ${q} above, and their inverses below. Deeper blue is lower energy.</p>
        <p>The run's path (○ to ●) and the other patterns are shadows on the slice. They lie outside it, so their own
          energies differ from the colour beneath them.</p>
        <div class="row">${corners.map((k, n) => menu(n ? "Top right" : "Top left", names, String(k), choose(n)))}</div>
      </div>
    </div>`;
  }

  private renderSlice(): unknown {
    const { value, error } = this.slice;
    if (!value) return html`<p class="note">${error ?? nothing}</p>`;
    const { energies, path, places } = value;
    const [rows, columns] = energies.shape;
    // To the middles of the cells, on a square of 100.
    const at = ([x, y]: Place): Place => [
      (100 * (0.5 + x * (columns - 1))) / columns,
      (100 * (0.5 + y * (rows - 1))) / rows,
    ];
    const share = this.now === undefined ? 1 : this.now / (this.run.parts.length - 1);
    const walked = path.slice(0, 1 + Math.round(share * (path.length - 1))).map(at);
    const dot = ([x, y]: Place = [0, 0], fill = "") =>
      svg`<circle cx=${x} cy=${y} r="1.8" fill=${fill} />`;
    const label = (place: Place, k: number) => {
      const [x, y] = at(place);
      const anchor = x < 15 ? "start" : x > 85 ? "end" : "middle";
      return svg`<text x=${x} y=${Math.min(97, y + 7)} text-anchor=${anchor}>${this.lesson.patterns[k]?.name}</text>`;
    };
    const [lowest, highest] = [Math.min(...energies.data), Math.max(...energies.data)];
    const grid = {
      shape: energies.shape,
      data: Float64Array.from(energies.data, (e) => e - highest),
    };
    const canvas = () => {
      const picture = toCanvas(grid, {});
      const context = picture.getContext("2d") as CanvasRenderingContext2D;
      context.scale(picture.width / 100, picture.height / 100);
      context.font = "5px system-ui, sans-serif";
      context.stroke(new Path2D(`M${walked.join("L")}`));
      for (const [k, [x, y]] of places.map(at).entries())
        context.fillText(this.lesson.patterns[k]?.name ?? "", Math.min(x, 94), Math.min(97, y + 7));
      return picture;
    };
    return html`<figure class="landscape">
      ${caption("A slice of the energy", { name: "Energy slice", grid: energies, canvas })}
      <div class="layers">
        <hebb-grid .grid=${grid} label="Energy on the slice"></hebb-grid>
        <svg viewBox="0 0 100 100" aria-hidden="true">
          <polyline points=${walked.join(" ")} />${dot(walked[0], "#fff")}${dot(walked.at(-1), "#1c2028")}${places.map(label)}
        </svg>
      </div>
      <p class="note">From ${number(lowest, 1)} (blue) to ${number(highest, 1)} (white).</p>
    </figure>`;
  }
}
