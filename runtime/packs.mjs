// Python's library, cut into four packs that the page loads as it needs them:
//   core     bytecode for the first screen
//   models   bytecode for the other tabs
//   sheets   bytecode for reading .xlsx
//   library  the source of everything, for the Python panel

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { cached, filesIn, hashOf } from "./files.mjs";

const WHEELS = "runtime/browser-wheels.txt";
const OUR_DATA = /^site-packages\/hebblab\/.*(?<!\.py)$/;
const UNUSED = /\/tests\/|_tests\.cpython|\.(pyi|pxd|pyx|h|c|cpp|a|f|f90|src)$|\/RECORD$|\/$/;

export function wheels() {
  const folder = `build/wheels-${hashOf(readFileSync(WHEELS))}`;
  if (!existsSync(`${folder}/complete`)) {
    const platform = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14";
    const options = `-m pip download -q --no-deps --only-binary=:all: ${platform}`.split(" ");
    const python = process.env.HEBBLAB_PYTHON ?? "python";
    execFileSync(python, [...options, "--require-hashes", "-r", WHEELS, "-d", folder], {
      stdio: "inherit",
    });
    writeFileSync(`${folder}/complete`, "");
  }
  return Object.values(filesIn(folder, /(?<!\.whl)$/)).map((wheel) => unzipSync(wheel));
}

function wholeLibrary() {
  const packages = Object.assign({}, ...wheels(), filesIn("py", /__pycache__|^hebblab\/site/));
  const files = unzipSync(readFileSync("node_modules/pyodide/python_stdlib.zip"));
  for (const [name, data] of Object.entries(packages)) files[`site-packages/${name}`] = data;
  return Object.fromEntries(Object.entries(files).filter(([name]) => !UNUSED.test(name)));
}

function moduleNames(library) {
  const paths = Object.keys(library).map((name) =>
    name.match(/^(?:site-packages\/)?(.+?)(?:\/__init__)?\.(?:py|[^/]*so)$/),
  );
  return paths.filter(Boolean).map(([, path]) => path.replaceAll("/", "."));
}

const stored = (files) => zipSync(files, { level: 0, mtime: new Date(2020, 0, 1) });

async function cut(library, standIns, scripts) {
  const everything = { ...library, ...standIns };
  writeFileSync("build/empty.zip", stored({}));
  const pyodide = await loadPyodide({
    stdLibURL: "build/empty.zip",
    env: { PYTHONPATH: "/lib/python3.14", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
    fsInit: async (fs) => {
      for (const [name, data] of Object.entries(everything)) {
        const path = `/lib/python3.14/${name}`;
        fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        fs.writeFile(path, data);
      }
    },
  });
  for (const script of scripts) pyodide.runPython(script);
  const call = (name, ...args) => pyodide.globals.get(name)(...args);
  const taken = new Set();
  const pack = (names, files = {}) => {
    for (const name of names.filter((name) => name in everything && !taken.has(name))) {
      taken.add(name);
      if (name.endsWith(".py")) files[`${name}c`] = call("bytecode", name).toJs();
      else files[name] = library[name];
    }
    return stored(files);
  };
  const stage = (files, name) => call(files, pyodide.globals.get(name)).toJs();
  const data = Object.keys(library).filter((name) => OUR_DATA.test(name));
  const core = pack(stage("core_files", "first_screen"), {
    "modules.txt": Buffer.from(` ${moduleNames(library).join(" ")} `),
  });
  const models = pack([...stage("models_files", "other_tabs"), ...data]);
  const rest = Object.entries(library).filter(([name]) => name.endsWith(".py") || !taken.has(name));
  const sheets = pack(stage("files_after", "workbooks"));
  const facts = Buffer.from(call("facts"));
  return stored({ core, models, sheets, library: stored(Object.fromEntries(rest)), facts });
}

export async function packs() {
  const library = wholeLibrary();
  const standIns = filesIn("runtime/standins", /__pycache__/);
  standIns["hebblab_boot.py"] = readFileSync("runtime/boot.py");
  const scripts = ["cut", "stages"].map((name) => readFileSync(`runtime/${name}.py`, "utf8"));
  const tools = ["runtime/packs.mjs", "node_modules/pyodide/package.json"].map((file) =>
    readFileSync(file),
  );
  const inputs = [stored(library), stored(standIns), ...scripts, ...tools];
  return unzipSync(await cached("packs", inputs, () => cut(library, standIns, scripts)));
}
