// Starting Pyodide from bytes that are already here.

import "./avoid-wasm-gc"; // before Pyodide, which compiles a module as it loads
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideInterface } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

declare const LOCK_FILE: string;

// Pyodide insists on fetching its wasm and its library. These addresses are answered right here.
const HERE = "hebblab:/";
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

/** A pack is a zip of a part of Python's library folder. */
export function mount(fs: PyodideInterface["FS"], pack: ArrayBuffer): void {
  const folders = new Set<string>();
  for (const [name, data] of Object.entries(unzipSync(new Uint8Array(pack)))) {
    const path = `/lib/python3.14/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, data, { canOwn: true } as object);
  }
}

export function startInterpreter(
  wasm: Promise<WebAssembly.Module>,
  packs: Promise<ArrayBuffer[]>,
): Promise<PyodideInterface> {
  const outside = fetch;
  globalThis.fetch = async (url, init) =>
    String(url).startsWith(HERE) ? new Response(EMPTY_ZIP) : outside(url, init);
  return new Promise((resolve, reject) => {
    // Pyodide would wait for ever after a failure here, so the failure goes round it.
    WebAssembly.instantiateStreaming = (_, imports) =>
      wasm
        .then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }))
        .catch((error) => {
          reject(error);
          throw error;
        });
    loadPyodide({
      indexURL: HERE,
      lockFileContents: LOCK_FILE,
      createPyodideModule,
      env: { PYTHONPATH: "/lib/python3.14", PYTHONDONTWRITEBYTECODE: "1" },
      fsInit: async (fs) => {
        for (const pack of await packs) mount(fs, pack);
      },
    }).then(resolve, reject);
  });
}
