/** Deep equality for plain data. Pixels and files never change, so they compare by identity. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isPlain(a) || !isPlain(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

export const isPlain = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || value?.constructor === Object;
