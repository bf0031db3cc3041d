// Curves, with error bars. Each has its own dashes as well as its own colour, and a table form.

import { html, type TemplateResult } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import UPlot from "uplot";
import type { Chart, Table } from "../generated";
import { same } from "../state/same";
import { Part } from "./element";
import { caption } from "./figure";

const COLOURS = ["#2f7fd6", "#d9700f", "#12a07a", "#c065a0", "#9a8a12", "#7a6fe0"];
const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3], [4, 4]];
const STEPS = Array.from({ length: 30 }, (_, n) =>
  [1, 2, 5].map((m) => Number(`${m}e${n - 14}`)),
).flat();
const FONT = "12px system-ui, sans-serif";

interface Line {
  name: string;
  x: number[];
  /** A theory with no `y` marks a place on the x axis. */
  y: (number | null)[] | null;
  errors?: (number | null)[];
  colour: string;
  dash: number[];
}

function linesOf({ curves, theory = [] }: Chart): Line[] {
  const style = (n: number) => ({ colour: COLOURS[n % 6] ?? "", dash: DASHES[n % 5] ?? [] });
  return [
    ...curves.map((curve, n) => ({ ...curve, ...style(n) })),
    ...theory.map((curve, n) => ({ ...curve, colour: "#868b94", dash: [3 + 6 * n, 3] })),
  ];
}

function tableOf(chart: Chart): Table {
  const rows = chart.curves.flatMap(({ name, x, y }) =>
    x.map((at, n) => [name, at, y?.[n] ?? null]),
  );
  return chart.table ?? [["Curve", chart.x, chart.y], ...rows];
}

@customElement("hebb-plot")
export class Plot extends Part {
  // Checked at every redraw of its parent, since the theme may have changed.
  @property({ attribute: false, hasChanged: () => true }) chart!: Chart;
  @property() name = "";
  /** How the points fall short of all that there are, for the export's name. */
  @property() lacking = "";
  @property({ type: Number }) height = 190;
  /** Where to draw a line for "now". */
  @property({ attribute: false }) now?: number;
  onPick?: (curve: number, point: number) => void;
  @query(".canvas") private holder!: HTMLElement;
  private plot?: UPlot;
  private layout: unknown;
  private drawn?: Chart;
  private drawnNow?: number;
  private readonly watcher = new ResizeObserver(() => this.draw());

  override connectedCallback(): void {
    super.connectedCallback();
    this.watcher.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.watcher.disconnect();
    this.plot?.destroy();
    this.plot = this.layout = undefined;
  }

  protected override render(): TemplateResult {
    const { chart, name } = this;
    const lines = linesOf(chart);
    const key = ({ name, colour, dash }: Line) => html`<li>
      <svg viewBox="0 0 26 4" aria-hidden="true"><path d="M0 2h26" stroke=${colour} stroke-dasharray=${dash.join(" ") || "none"} /></svg>${name}
    </li>`;
    return html`<figure>
      ${caption(name, { label: name, name: this.lacking ? `${name}, ${this.lacking}` : name, table: () => tableOf(chart), canvas: () => this.picture() })}
      <div class="canvas" role="img" aria-label="${chart.y} against ${chart.x}" @click=${this.pick}></div>
      <ul class="legend">${lines.length > 1 ? lines.map(key) : ""}</ul>
      <table class="unseen"><caption>${name}: last values</caption>${chart.curves.map(
        ({ name, y }) =>
          html`<tr><th>${name}</th><td>${y?.findLast((v) => v !== null)?.toPrecision(3)}</td></tr>`,
      )}</table>
    </figure>`;
  }

  protected override updated(): void {
    this.draw();
  }

  private draw(): void {
    const width = this.holder?.clientWidth;
    if (!width) return;
    const { chart, height, now } = this;
    const lines = linesOf(chart).filter((line) => line.y);
    const colour = getComputedStyle(this).color;
    const layout = [width, height, colour, chart.x, chart.y, lines.map(({ name }) => name)];
    const data = () => UPlot.join(lines.map(({ x, y }) => ordered(x, y ?? [])));
    if (!same(layout, this.layout)) {
      this.plot?.destroy();
      this.plot = new UPlot(
        this.options(width, colour, lines),
        lines.length ? data() : [[]],
        this.holder,
      );
    } else if (!same(chart, this.drawn)) this.plot?.setData(data());
    else if (now !== this.drawnNow) this.plot?.redraw(false);
    [this.layout, this.drawn, this.drawnNow] = [layout, chart, now];
  }

  private options(width: number, stroke: string, lines: Line[]): UPlot.Options {
    const faint = { stroke: "rgb(128 132 140 / 0.18)", width: 1 };
    const values = (_: UPlot, ticks: number[]) =>
      ticks.map((t) => String(+t.toPrecision(6)).replace("-", "−"));
    const axis = {
      stroke,
      font: FONT,
      labelFont: FONT,
      labelSize: 18,
      incrs: STEPS,
      grid: faint,
      ticks: { show: false },
      values,
    };
    const size = (_: UPlot, ticks?: string[]) =>
      14 + 7 * Math.max(2, ...(ticks ?? []).map((t) => t.length));
    return {
      width,
      height: this.height,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: {
          time: false,
          range: (_, low, high) => (low === high ? [(low ?? 1) - 1, high + 1] : [low, high]),
        },
      },
      axes: [
        { ...axis, label: this.chart.x, size: 24 },
        { ...axis, label: this.chart.y, size },
      ],
      series: [
        {},
        ...lines.map(({ colour, dash, errors, x }) => ({
          stroke: colour,
          width: 1.75,
          dash: dash.map((length) => length * devicePixelRatio),
          spanGaps: true,
          points: { show: errors !== undefined || x.length === 1, size: 6, fill: colour },
        })),
      ],
      hooks: { draw: [(plot) => this.decorate(plot)] },
    };
  }

  private decorate(plot: UPlot): void {
    const { ctx, bbox } = plot;
    const upright = (x: number, ends: number[], colour: string, dash: number[] = []) => {
      const at = plot.valToPos(x, "x", true);
      if (at < bbox.left - 1 || at > bbox.left + bbox.width + 1) return;
      const [top = 0, bottom = 0] = ends.map((y) =>
        Math.max(bbox.top, Math.min(bbox.top + bbox.height, y)),
      );
      Object.assign(ctx, { strokeStyle: colour, lineWidth: 1.25 * devicePixelRatio });
      ctx.setLineDash(dash.map((length) => length * devicePixelRatio));
      ctx.stroke(new Path2D(`M${at} ${top}V${bottom}`));
    };
    ctx.save();
    for (const { x, y, errors, colour, dash } of linesOf(this.chart)) {
      x.forEach((at, n) => {
        const [mean, error] = [y?.[n] ?? 0, errors?.[n]];
        if (!y) upright(at, [0, Infinity], colour, dash);
        else if (error)
          upright(
            at,
            [mean - error, mean + error].map((v) => plot.valToPos(v, "y", true)),
            colour,
          );
      });
    }
    if (this.now !== undefined) upright(this.now, [0, Infinity], "#868b94");
    ctx.restore();
  }

  private pick({ clientX, clientY }: MouseEvent): void {
    const { plot } = this;
    if (!plot || !this.onPick) return;
    const { left, top } = plot.over.getBoundingClientRect();
    let nearest = { distance: 20, curve: -1, point: -1 };
    this.chart.curves.forEach(({ x, y }, curve) => {
      x.forEach((at, point) => {
        const down = top + plot.valToPos(y?.[point] ?? NaN, "y") - clientY;
        const distance = Math.hypot(left + plot.valToPos(at, "x") - clientX, down);
        if (distance < nearest.distance) nearest = { distance, curve, point };
      });
    });
    if (nearest.curve >= 0) this.onPick(nearest.curve, nearest.point);
  }

  /** The plot on its background, with the legend below. */
  private picture(): HTMLCanvasElement {
    const source = this.holder.querySelector("canvas") as HTMLCanvasElement;
    const lines = linesOf(this.chart);
    const canvas = document.createElement("canvas");
    const ratio = devicePixelRatio;
    Object.assign(canvas, {
      width: source.width,
      height: source.height + (18 * lines.length + 8) * ratio,
    });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const { color, backgroundColor } = getComputedStyle(this.closest(".root") as Element);
    context.fillStyle = backgroundColor;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(source, 0, 0);
    context.scale(ratio, ratio);
    lines.forEach(({ name, colour, dash }, n) => {
      const y = source.height / ratio + 18 * n + 10;
      Object.assign(context, { strokeStyle: colour, lineWidth: 2, fillStyle: color, font: FONT });
      context.setLineDash(dash);
      context.stroke(new Path2D(`M50 ${y}h26`));
      context.fillText(name, 84, y + 4);
    });
    return canvas;
  }
}

/** uPlot needs x to rise. */
function ordered(x: number[], y: (number | null)[]): UPlot.AlignedData {
  const order = x.map((_, n) => n).sort((a, b) => (x[a] ?? 0) - (x[b] ?? 0));
  return [order.map((n) => x[n] ?? 0), order.map((n) => y[n] ?? null)];
}
