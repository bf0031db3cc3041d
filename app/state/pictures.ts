// Pictures, and the drawing tools that change them. A picture never changes in place.

import font from "../../static/font.json";
import type { Grid, Picture } from "../generated";

export type Shape = Grid["shape"];

/** A picture's ink goes from −126 (light) to 126 (dark), with 0 for unknown. */
export const [OFF, LIGHT, UNKNOWN, DARK, ON] = [-126, -42, 0, 42, 126];

/** How each kind of picture reads its ink, as py/hebblab/core/ink.py does. */
export const READINGS = {
  pattern: (ink: number) => (ink > 0 ? ON : OFF),
  cue: (ink: number) => Math.sign(ink) * ON,
  levels: (ink: number) => Math.sign(ink) * (Math.abs(ink) > 2 * DARK ? ON : DARK),
  grey: (ink: number) => ink,
};
export type Reading = keyof typeof READINGS;

export const sizeText = ([rows, columns]: Shape): string => `${columns}×${rows}`;

export function draw(shape: Shape, ink: (y: number, x: number) => number): Picture {
  const [rows, columns] = shape;
  const data = new Int8Array(rows * columns);
  for (let y = 0; y < rows; y++)
    for (let x = 0; x < columns; x++) data[y * columns + x] = ink(y, x);
  return { shape, data };
}

const at = ({ shape, data }: Picture, y: number, x: number): number =>
  (x >= 0 && x < shape[1] ? data[y * shape[1] + x] : undefined) ?? OFF;

export const blank = (shape: Shape, ink = OFF): Picture => draw(shape, () => ink);

export const read = (picture: Picture, reading: Reading): Picture => ({
  shape: picture.shape,
  data: picture.data.map(READINGS[reading]),
});

export const invert = ({ shape, data }: Picture): Picture => ({ shape, data: data.map((v) => -v) });

/** What leaves one edge comes back at the other, so a shift can be shifted back. */
export function shift(picture: Picture, down: number, right: number): Picture {
  const [rows, columns] = picture.shape;
  return draw(picture.shape, (y, x) =>
    at(picture, (y - down + rows) % rows, (x - right + columns) % columns),
  );
}

export const HALVES = {
  lower: (y: number) => y > 0.5,
  upper: (y: number) => y < 0.5,
  left: (_: number, x: number) => x < 0.5,
  right: (_: number, x: number) => x > 0.5,
};

export function hide(picture: Picture, half: keyof typeof HALVES, ink: number): Picture {
  const [rows, columns] = picture.shape;
  return draw(picture.shape, (y, x) =>
    HALVES[half]((y + 0.5) / rows, (x + 0.5) / columns) ? ink : at(picture, y, x),
  );
}

/** Change exactly `count` different pixels, chosen at random. */
export function scatter(picture: Picture, count: number, change: (ink: number) => number): Picture {
  let left = count;
  const data = picture.data.map((ink, i, all) => {
    if (Math.random() * (all.length - i) >= left) return ink;
    left--;
    return change(ink);
  });
  return { shape: picture.shape, data };
}

export const random = (shape: Shape): Picture =>
  draw(shape, () => (Math.random() < 0.5 ? ON : OFF));

export const checkerboard = (shape: Shape): Picture =>
  draw(shape, (y, x) => ((x + y) % 2 ? OFF : ON));

export function resize(picture: Picture, shape: Shape): Picture {
  const nearest = (n: number, axis: 0 | 1) =>
    Math.floor(((n + 0.5) * picture.shape[axis]) / shape[axis]);
  return draw(shape, (y, x) => at(picture, nearest(y, 0), nearest(x, 1)));
}

export const LETTERS = Object.keys(font).sort((a, b) => +(a < "A") - +(b < "A"));

export function letter(name: string, shape: Shape): Picture {
  const rows = font[name as keyof typeof font];
  return resize(
    draw([7, 5], (y, x) => (rows[y]?.[x] === "#" ? ON : OFF)),
    shape,
  );
}

/** A round brush along a path, with no gaps. If no pixel changes, it is the same picture. */
export function line(picture: Picture, path: Shape[], ink: number, radius: number): Picture {
  const [rows, columns] = picture.shape;
  let { data } = picture;
  const dab = (y: number, x: number) => {
    for (let row = Math.max(0, y - radius); row <= Math.min(rows - 1, y + radius); row++) {
      const reach = Math.round(Math.sqrt(radius ** 2 - (row - y) ** 2));
      for (
        let column = Math.max(0, x - reach);
        column <= Math.min(columns - 1, x + reach);
        column++
      ) {
        if (data[row * columns + column] === ink) continue;
        if (data === picture.data) data = data.slice();
        data[row * columns + column] = ink;
      }
    }
  };
  path.forEach(([y, x], n) => {
    const [fromY, fromX] = path[n - 1] ?? [y, x];
    const steps = Math.max(Math.abs(y - fromY), Math.abs(x - fromX), 1);
    for (let step = 1; step <= steps; step++) {
      dab(
        Math.round(fromY + ((y - fromY) * step) / steps),
        Math.round(fromX + ((x - fromX) * step) / steps),
      );
    }
  });
  return data === picture.data ? picture : { shape: picture.shape, data };
}

const SYMBOLS: Record<number, string> = {
  [OFF]: ".",
  [LIGHT]: "-",
  0: "?",
  [DARK]: "+",
  [ON]: "#",
};

/** Rows as a lesson file holds them: characters where they suffice, and numbers for other greys. */
export function toRows({ shape: [rows, columns], data }: Picture): (string | number[])[] {
  return Array.from({ length: rows }, (_, y) => {
    const row = data.subarray(y * columns, (y + 1) * columns);
    let text = "";
    for (const ink of row) text += SYMBOLS[ink] ?? "";
    if (text.length === columns) return text;
    return Array.from(row, (ink) => Math.round((1000 * ink) / ON) / 1000);
  });
}
