import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export function hashOf(...pieces) {
  const hash = createHash("sha256");
  for (const piece of pieces) hash.update(piece);
  return hash.digest("hex").slice(0, 12);
}

// What file managers and editors leave about: .DS_Store, ._name, Thumbs.db, name~ and the like.
const LITTER = /(^|\/)([.#]|(Thumbs\.db|desktop\.ini|Icon\r)$)|~$/i;

export function filesIn(folder, except = /^$/) {
  const names = readdirSync(folder, { recursive: true }).map((name) => name.replaceAll("\\", "/"));
  const files = names.filter(
    (name) => !LITTER.test(name) && !except.test(name) && statSync(`${folder}/${name}`).isFile(),
  );
  return Object.fromEntries(files.sort().map((name) => [name, readFileSync(`${folder}/${name}`)]));
}

export function write(path, data) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data);
}

/** The last result of a slow step, if its inputs are the same. */
export async function cached(name, inputs, make) {
  const [path, key] = [`build/cache/${name}`, hashOf(...inputs)];
  if (!existsSync(`${path}.key`) || readFileSync(`${path}.key`, "utf8") !== key) {
    write(path, await make());
    write(`${path}.key`, key);
  }
  return readFileSync(path);
}
