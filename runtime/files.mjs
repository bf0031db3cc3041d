import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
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

/** An unchanged file is left alone, since a server or a test may be reading it. */
export function write(path, data) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(data))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data);
}

/** Makes the folder hold these files and no others. */
export function mirror(folder, files) {
  for (const [name, data] of Object.entries(files)) write(`${folder}/${name}`, data);
  for (const name of Object.keys(filesIn(folder))) {
    if (!(name in files)) rmSync(`${folder}/${name}`);
  }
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
