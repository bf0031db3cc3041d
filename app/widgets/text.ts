/** Up to `digits` decimals, with a true minus sign. A tiny number keeps two figures. */
export function number(value: number, digits = 3): string {
  const tiny = value !== 0 && Math.abs(value) < 10 ** (1 - digits);
  const rounded = Number(tiny && digits > 2 ? value.toPrecision(2) : value.toFixed(digits));
  return String(rounded).replace("-", "−");
}

export const percent = (share: number): string => `${number(100 * share, 1)}%`;

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

export const listed = (words: string[]): string => new Intl.ListFormat("en-GB").format(words);

export const cellName = (index: number, columns: number): string =>
  `row ${Math.floor(index / columns) + 1}, column ${(index % columns) + 1}`;
