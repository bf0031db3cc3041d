// Turning a grid of numbers into pixels. Pictures look the same in both themes: dark is on.

import type { Grid } from "../generated";
import { ON, READINGS, type Reading } from "../state/pictures";

type Rgb = readonly [number, number, number];

const PAPER: Rgb = [246, 245, 241];
const INK: Rgb = [28, 32, 40];
const UNKNOWN: Rgb = [240, 214, 150];
// Blue against orange stays apart under all common kinds of colour blindness.
const NEGATIVE: Rgb = [36, 98, 176];
const POSITIVE: Rgb = [190, 78, 12];
export const ACCENT = "#1f78e0";

export interface Look {
  reading?: Reading;
  /** Where non-zero, a cell gets a cross. */
  marks?: Grid | null;
  /** Write the values in the cells if they fit. */
  numbers?: boolean;
}

const mix = (from: Rgb, to: Rgb, share: number) =>
  from.map((value, n) => Math.round(value + ((to[n] ?? 0) - value) * share));

const pixel = (rgb: readonly number[]) =>
  new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0] ?? 0;

/** Indexed by a byte, so that painting a picture is one look-up for each pixel. */
const table = (colour: (value: number) => readonly number[]) =>
  Uint32Array.from({ length: 256 }, (_, byte) =>
    pixel(colour(Math.max(-ON, Math.min(ON, (byte << 24) >> 24)))),
  );

const INKS = Object.fromEntries(
  Object.entries(READINGS).map(([name, read]) => [
    name,
    table((ink) => (read(ink) ? mix(PAPER, INK, (read(ink) + ON) / (2 * ON)) : UNKNOWN)),
  ]),
) as Record<Reading, Uint32Array>;
const DIVERGING = table((value) =>
  mix(PAPER, value < 0 ? NEGATIVE : POSITIVE, Math.abs(value) / ON),
);

export const inkColour = (ink: number): string =>
  `rgb(${(ink ? mix(PAPER, INK, (ink + ON) / (2 * ON)) : UNKNOWN).join(" ")})`;

export const SCALE = `linear-gradient(90deg, ${[NEGATIVE, PAPER, POSITIVE].map((c) => `rgb(${c.join(" ")})`)})`;

export function largest({ data }: Grid): number {
  let most = 0;
  for (let i = 0; i < data.length; i++) most = Math.max(most, Math.abs(data[i] as number));
  return most;
}

const scratch = document.createElement("canvas");

/** Int8 grids are ink. Any other grid is a heat map from −largest to +largest. */
export function paint(
  context: CanvasRenderingContext2D,
  grid: Grid,
  look: Look,
  ratio: number,
): void {
  const { shape, data } = grid;
  const [rows, columns] = shape;
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const isInk = data instanceof Int8Array;
  const colours = isInk ? INKS[look.reading ?? "grey"] : DIVERGING;
  const scale = isInk ? 1 : ON / (largest(grid) || 1);
  for (let i = 0; i < data.length; i++) {
    pixels[i] = colours[((data[i] as number) * scale) & 255] as number;
  }
  if (scratch.width !== columns || scratch.height !== rows) [scratch.height, scratch.width] = shape;
  scratch.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  const { width, height } = context.canvas;
  context.imageSmoothingEnabled = width < columns || height < rows;
  context.drawImage(scratch, 0, 0, width, height);

  const [across, down] = [width / columns, height / rows];
  if (Math.min(across, down) < 7 * ratio) return;
  const line = Math.max(1, Math.floor(ratio));
  context.fillStyle = "rgb(140 142 148 / 0.3)";
  for (let x = 1; x < columns; x++) context.fillRect(Math.round(x * across), 0, line, height);
  for (let y = 1; y < rows; y++) context.fillRect(0, Math.round(y * down), width, line);

  const size = Math.min(0.8 * down, 0.8 * across, look.numbers ? 12 * ratio : 20 * ratio);
  context.font = `${size}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const read = READINGS[look.reading ?? "grey"];
  data.forEach((value: number, i: number) => {
    const written =
      look.numbers && across >= 24 * ratio ? String(+value.toFixed(2)).replace("-", "−") : "";
    const sign = look.marks?.data[i] ? "×" : isInk && !read(value) ? "?" : written;
    if (!sign) return;
    context.fillStyle = !isInk && Math.abs(value * scale) > 0.7 * ON ? "#fff" : "#2a2e36";
    context.fillText(
      sign,
      ((i % columns) + 0.5) * across,
      (Math.floor(i / columns) + 0.5) * down,
      across - 2,
    );
  });
}

export function toCanvas(grid: Grid, look: Look): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const zoom = Math.max(1, Math.floor(640 / Math.max(...grid.shape)));
  [canvas.height, canvas.width] = [grid.shape[0] * zoom, grid.shape[1] * zoom];
  paint(canvas.getContext("2d") as CanvasRenderingContext2D, grid, look, 1);
  return canvas;
}
