// One script from one entry point, fit for the oldest browsers.

import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { cached, hashOf } from "./files.mjs";
import { FLOOR, POLYFILLS } from "./floor.mjs";
import { compileStyles } from "./styles.mjs";

/** Every file that has gone into a bundle, for the licence notices. */
export const bundled = new Set();

/** Changes when the floor, or the tools that keep to it, change. */
export const FLOOR_KEY = hashOf(
  ...["floor", "styles", "check-scripts"].map((name) => readFileSync(`runtime/${name}.mjs`)),
  readFileSync("package-lock.json"),
);

const styleSheets = {
  name: "style sheets",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const code = readFileSync(path);
      const compile = () => compileStyles(path, code);
      const contents = await cached(`css-${hashOf(path)}`, [code, FLOOR_KEY], compile);
      return { contents, loader: "text" };
    });
  },
};

async function compile(options) {
  const { outputFiles, metafile } = await build({
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: Object.entries(FLOOR).map((browser) => browser.join("")),
    logOverride: { "unsupported-regexp": "error" },
    legalComments: "none",
    external: ["node:*", "ws"],
    loader: { ".html": "text", ".py": "text" },
    plugins: [styleSheets],
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) bundled.add(input);
  return outputFiles[0].text;
}

/** Only those that the code seems to call, be it ours or a library's. */
function polyfillsFor(code) {
  const called = Object.entries(POLYFILLS).filter(([name]) =>
    // Every script calls some `parse`.
    code.includes(name === "URL.parse" ? name : `.${name.split(".")[1]}(`),
  );
  const contents = called.map(([, module]) => `import "core-js/modules/${module}.js";`).join("");
  return contents && compile({ stdin: { contents, resolveDir: "." }, format: "iife" });
}

export async function bundle(entry, format, constants = {}, options = {}) {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const code = await compile({ entryPoints: [entry], format, define, ...options });
  return (await polyfillsFor(code)) + code;
}

/** A script is decoded like the page around it. esbuild leaves tagged templates unescaped. */
export const inAscii = (script) =>
  script.replaceAll(/[\x80-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
