// A grid of numbers on a canvas. With `onPoint`, a pointer or the arrow keys pick out one cell.

import { html, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { ifDefined } from "lit/directives/if-defined.js";
import type { Grid } from "../generated";
import { ON, READINGS, type Reading, type Shape, sizeText } from "../state/pictures";
import { Part } from "./element";
import { ACCENT, paint } from "./paint";
import { cellName, number } from "./text";

const MOVES: Record<string, Shape> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const INK_NAMES = ["off", "light grey", "dark grey", "on"];

@customElement("hebb-grid")
export class GridView extends Part {
  @property({ attribute: false }) grid!: Grid;
  @property() label = "";
  @property() reading: Reading = "grey";
  @property({ attribute: false }) marks?: Grid | null;
  @property({ type: Boolean }) numbers = false;
  /** A cell, or a whole row, to outline. */
  @property({ attribute: false }) litCell?: number;
  @property({ attribute: false }) litRow?: number;
  onPoint?: (index: number) => void;
  onPick?: (index: number) => void;

  @state() protected cursor: Shape = [0, 0];
  @state() protected keyboard = false;
  @query("canvas") protected canvas!: HTMLCanvasElement;
  private size?: Shape;
  private painted: unknown[] = [];

  private readonly watcher = new ResizeObserver(([entry]) => {
    if (!entry) return;
    const { width, height } = entry.contentRect;
    const rough: Shape = [height * devicePixelRatio, width * devicePixelRatio];
    // The exact size in device pixels is sharpest. Safari has none, and emulators misreport it.
    const box = entry.devicePixelContentBoxSize?.[0];
    const exact = box && Math.abs(box.inlineSize - rough[1]) < 2;
    this.size = exact ? [box.blockSize, box.inlineSize] : rough;
    this.draw();
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.updateComplete.then(() => this.isConnected && this.watcher.observe(this.canvas));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.watcher.disconnect();
  }

  protected get interactive(): boolean {
    return this.onPoint !== undefined;
  }

  protected get help(): string {
    return "Arrow keys move.";
  }

  protected get index(): number {
    return this.cursor[0] * this.grid.shape[1] + this.cursor[1];
  }

  protected override willUpdate(): void {
    const [rows, columns] = this.grid.shape;
    this.style.setProperty("--aspect", String(columns / rows));
    this.style.setProperty("--columns", String(columns));
    if (this.cursor[0] >= rows || this.cursor[1] >= columns) this.cursor = [0, 0];
  }

  protected override render(): TemplateResult {
    const { interactive, grid } = this;
    return html`<canvas
        role=${interactive ? "application" : "img"}
        tabindex=${ifDefined(interactive ? 0 : undefined)}
        aria-label=${this.label}
        aria-description="${sizeText(grid.shape)}. ${interactive ? this.help : ""}"
        @pointerdown=${this.press}
        @pointermove=${this.move}
        @lostpointercapture=${this.release}
        @click=${() => this.onPick?.(this.index)}
        @keydown=${this.key}
        @focus=${this.focused}
        @blur=${() => {
          this.keyboard = false;
        }}
      ></canvas>
      <span class="unseen" aria-live="polite">${this.keyboard ? this.describe() : ""}</span>`;
  }

  private describe(): string {
    const value = this.grid.data[this.index] ?? 0;
    const ink = READINGS[this.reading](value);
    const inkName = ink ? INK_NAMES[Math.round((1.5 * (ink + ON)) / ON)] : "unknown";
    const name = this.grid.data instanceof Int8Array ? inkName : number(value);
    return `${cellName(this.index, this.grid.shape[1])}: ${name}`;
  }

  protected override updated(): void {
    this.draw();
  }

  private draw(): void {
    const { canvas, grid, reading, marks, numbers, litCell, litRow } = this;
    const [rows, columns] = grid.shape;
    this.size ??= [canvas.clientHeight * devicePixelRatio, canvas.clientWidth * devicePixelRatio];
    const [height, width] = this.size.map(Math.round) as [number, number];
    const cell = this.keyboard ? this.index : litCell;
    const looks = [grid, reading, marks, numbers, cell, litRow, height, width];
    if (!width || !height || looks.every((look, n) => look === this.painted[n])) return;
    this.painted = looks;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    paint(context, grid, { reading, marks, numbers }, devicePixelRatio);
    const outline = (y: number, x: number, cells: number) => {
      const [across, down] = [width / columns, height / rows];
      for (const [colour, thickness] of [
        ["#fff", 4],
        [ACCENT, 2],
      ] as const) {
        context.strokeStyle = colour;
        context.lineWidth = thickness * devicePixelRatio;
        context.strokeRect(x * across, y * down, cells * across, down);
      }
    };
    if (cell !== undefined) outline(Math.floor(cell / columns), cell % columns, 1);
    if (litRow !== undefined) outline(litRow, 0, columns);
  }

  /** It may lie outside the grid. */
  protected cellUnder({ clientX, clientY }: PointerEvent): Shape {
    const { top, left, height, width } = this.canvas.getBoundingClientRect();
    const [rows, columns] = this.grid.shape;
    return [
      Math.floor(((clientY - top) / height) * rows),
      Math.floor(((clientX - left) / width) * columns),
    ];
  }

  protected moveCursor([y, x]: Shape): void {
    const [rows, columns] = this.grid.shape;
    this.cursor = [Math.max(0, Math.min(rows - 1, y)), Math.max(0, Math.min(columns - 1, x))];
    this.onPoint?.(this.index);
  }

  protected press(event: PointerEvent): void {
    this.keyboard = false;
    this.move(event);
  }

  protected move(event: PointerEvent): void {
    if (this.onPoint) this.moveCursor(this.cellUnder(event));
  }

  protected release(_: PointerEvent): void {}

  private focused(): void {
    this.keyboard = this.canvas.matches(":focus-visible");
    this.onPoint?.(this.index);
  }

  protected key(event: KeyboardEvent): void {
    const [y, x] = this.cursor;
    const [rows, columns] = this.grid.shape;
    const leap = Math.ceil(rows / 8);
    const far: Record<string, Shape> = {
      Home: [0, -columns],
      End: [0, columns],
      PageUp: [-leap, 0],
      PageDown: [leap, 0],
    };
    const step = MOVES[event.key] ?? far[event.key];
    const picks = this.onPick && (event.key === "Enter" || event.key === " ");
    if (event.altKey || event.ctrlKey || event.metaKey || !(step || picks)) return;
    event.preventDefault();
    this.keyboard = true;
    if (step) this.moveCursor([y + step[0], x + step[1]]);
    else this.onPick?.(this.index);
  }
}
