// The one drawing surface, for mouse, pen, finger and keyboard alike.

import { customElement, property } from "lit/decorators.js";
import type { Picture } from "../generated";
import { line, OFF, ON, READINGS, type Shape } from "../state/pictures";
import { GridView } from "./grid";

interface Stroke {
  pointer?: number;
  ink: number;
  last: Shape;
  begun: boolean;
}

@customElement("hebb-editor")
export class Editor extends GridView {
  declare grid: Picture;
  @property({ attribute: false }) pen = ON;
  @property({ type: Boolean }) locked = false;
  /** The inks that the keys 1, 2, … paint with. */
  inks = [OFF, ON];
  /** `more` is true when this goes on from the last change, within one stroke. */
  onPaint: (picture: Picture, more: boolean) => void = () => {};
  private stroke?: Stroke;

  constructor() {
    super();
    this.addEventListener("contextmenu", (event) => this.locked || event.preventDefault());
  }

  protected override get interactive(): boolean {
    return !this.locked;
  }

  protected override get help(): string {
    return `Arrow keys move, Space paints, Shift with an arrow draws a line, and 1 to ${this.inks.length} set a pixel.`;
  }

  /** Starting on a pixel that already has the pen's ink rubs out, so a click toggles. */
  private inkHere(): number {
    const found = READINGS[this.reading](this.grid.data[this.index] ?? 0);
    return found === this.pen ? OFF : this.pen;
  }

  protected override press(event: PointerEvent): void {
    if (this.locked || this.stroke?.pointer !== undefined) return;
    this.keyboard = false;
    this.moveCursor(this.cellUnder(event));
    const ink = event.button === 0 ? this.inkHere() : OFF; // the right button, or a pen's eraser
    this.stroke = { pointer: event.pointerId, ink, last: this.cursor, begun: false };
    this.extend(this.stroke, [this.cursor], this.brush);
    this.canvas.setPointerCapture(event.pointerId);
  }

  protected override move(event: PointerEvent): void {
    if (event.buttons === 0) this.release(event); // a release outside an iframe can go unheard
    if (this.stroke?.pointer !== event.pointerId) return;
    const events = [...(event.getCoalescedEvents?.() ?? []), event];
    this.extend(
      this.stroke,
      events.map((point) => this.cellUnder(point)),
      this.brush,
    );
  }

  protected override release(event: PointerEvent): void {
    if (this.stroke?.pointer === event.pointerId) this.stroke = undefined;
  }

  private get brush(): number {
    return Math.floor((Math.max(...this.grid.shape) - 1) / 64);
  }

  protected override key(event: KeyboardEvent): void {
    const from = this.cursor;
    super.key(event);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const ink =
      event.key === " " || event.key === "Enter" ? this.inkHere() : this.inks[+event.key - 1];
    if (ink !== undefined) {
      event.preventDefault();
      this.keyboard = true;
      this.extend({ ink, last: from, begun: false }, [from], 0);
    }
    if (event.shiftKey && event.defaultPrevented && ink === undefined) {
      this.stroke ??= { ink: this.pen, last: from, begun: false };
      this.extend(this.stroke, [this.cursor], 0);
    } else {
      this.stroke = undefined;
    }
  }

  private extend(stroke: Stroke, cells: Shape[], radius: number): void {
    const picture = line(this.grid, [stroke.last, ...cells], stroke.ink, radius);
    stroke.last = cells.at(-1) ?? stroke.last;
    if (picture === this.grid) return;
    this.grid = picture;
    this.onPaint(picture, stroke.begun);
    stroke.begun = true;
  }
}
