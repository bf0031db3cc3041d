// Builds the site into py/hebblab/site. Run it through `python run.py build`.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle, bundled, FLOOR_KEY, inAscii } from "./bundle.mjs";
import { checkScripts } from "./check-scripts.mjs";
import { cached, filesIn, hashOf, mirror, write } from "./files.mjs";
import { FLOOR } from "./floor.mjs";
import { notices } from "./notices.mjs";
import { packs } from "./packs.mjs";

const SITE = "py/hebblab/site";
// Far below the floor, so that an old browser gets as far as saying that it is too old.
const OLD_SYNTAX = {
  target: "es2018",
  supported: { "dynamic-import": true, "regexp-lookbehind-assertions": false },
  logOverride: {},
};

const { core, models, sheets, library, facts } = await packs();
const { typescript, ...known } = JSON.parse(Buffer.from(facts));
if (typescript) write("app/generated.ts", typescript);
const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json"));
const lessons = filesIn("static/lessons", /(?<!\.json)$/);

await cached("floor", [...Object.values(filesIn("app")), FLOOR_KEY], () => {
  checkScripts(["tsconfig.json", "app/offline/tsconfig.json"]);
  return "";
});

const worker = await bundle("app/python/worker.ts", "esm", {
  LOCK_FILE: JSON.stringify({ info, packages: {} }),
});
if (worker.length > 1.5e6) throw new Error("The worker would pass Chromium's 2 MB limit on a URL.");

// In the order that the single file holds them: what the first answer needs comes first.
const contents = {
  // Named, or else every line of a stack trace would hold its whole data: URL.
  worker: `${worker}//# sourceURL=hebb-lab-worker.js`,
  wasm: readFileSync("node_modules/pyodide/pyodide.asm.wasm"),
  core,
  models,
  sheets,
  library,
  editor: await bundle("app/widgets/code-editor.ts", "esm"),
};
await bundle("app/main.ts", "iife");
contents.notices = notices(bundled);

// Opaque gzip files, named by their contents: no host needs a MIME type, and no cache goes stale.
const site = {};
const assets = {};
for (const [name, data] of Object.entries(contents)) {
  const packed = await cached(name, [data], () => gzipSync(data, { level: 9, memLevel: 9 }));
  assets[name] = { file: `assets/${name}-${hashOf(packed)}.bin`, size: packed.length };
  site[assets[name].file] = packed;
}
const assetFiles = Object.keys(site);

const BUILT = { ...known, assets, lessons: Object.values(lessons).map(String) };
const scripts = [
  await bundle("app/too-old.ts", "iife", { FLOOR }, OLD_SYNTAX),
  await bundle("app/main.ts", "iife", { BUILT }, OLD_SYNTAX),
];
const body = scripts.map((code) => `if(customElements.get("hebb-lab"))return;${code}`).join("");
// The function's name lets the page copy its own script. "<!--" would derail an inline script.
site["hebb-lab.js"] = `(function hebbLab(){${inAscii(body).replaceAll("<!--", "\\x3C!--")}})();\n`;
const script = `hebb-lab.js?v=${hashOf(site["hebb-lab.js"])}`;
site["index.html"] = readFileSync("index.html", "utf8").replace("hebb-lab.js", script);
site["offline.js"] = await bundle("app/offline/service-worker.ts", "iife", {
  RELEASE: { script, assets: assetFiles },
});
site["lesson.schema.json"] = JSON.stringify(known.schema, null, 1);
site["NOTICES.txt"] = contents.notices;
for (const [name, data] of Object.entries(lessons)) site[`lessons/${name}`] = data;
site["files.json"] = JSON.stringify(Object.keys(site));

mirror(SITE, site);
console.log(`Built ${SITE}`);
