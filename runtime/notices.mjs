// The licences of everything that the built site ships, gathered from the packages themselves.
// Pyodide's package has none for what is compiled into it, so those are kept in licences/.

import { readdirSync, readFileSync } from "node:fs";
import { filesIn } from "./files.mjs";
import { wheels } from "./packs.mjs";

const LICENCE = /(^|\/)(LICEN[CS]E|COPYING|NOTICE)[^/]*$/i;

export function notices(bundledFiles) {
  const sections = [readFileSync("LICENSE", "utf8"), readFileSync("NOTICES.md", "utf8")];
  for (const [name, text] of Object.entries(filesIn("runtime/licences"))) {
    sections.push(`${name.replace(".txt", "")}, inside Pyodide\n\n${text}`);
  }
  const folders = [...bundledFiles].map((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/));
  for (const folder of new Set(folders.filter(Boolean).map(([folder]) => folder))) {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`));
    const files = readdirSync(folder).filter((file) => LICENCE.test(file));
    const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8"));
    sections.push([`${name} ${version} (${license})`, ...texts].join("\n\n"));
  }
  for (const [name, data] of wheels().flatMap(Object.entries)) {
    if (LICENCE.test(name) && name.includes(".dist-info/")) {
      sections.push(`${name}\n\n${Buffer.from(data)}`);
    }
  }
  return sections.join(`\n\n${"=".repeat(78)}\n\n`);
}
