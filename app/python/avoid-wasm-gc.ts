// WebKit before Safari 26 accepts wasm-gc, and can then crash the tab on running it (Pyodide's
// issues 5428 and 5670). Pyodide has two such modules, and does without any that fails to compile.

const GC_EXPORTS = ["trampoline_call", "JsvError_Check"];

// An iPad calls itself a Mac, and other browsers on iOS give no version of Safari.
const agent = navigator.userAgent;
const isWebKit = agent.includes("AppleWebKit/6");
const safari = Number(agent.match(/ Version\/(\d+)/)?.[1] ?? 0);

function unlessGc(module: WebAssembly.Module): WebAssembly.Module {
  const [first, second] = WebAssembly.Module.exports(module);
  if ([first, second].some((given) => GC_EXPORTS.includes(given?.name ?? ""))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe in this browser.");
  }
  return module;
}

if (isWebKit && safari < 26) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => compile(bytes).then(unlessGc);
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => unlessGc(new Module(bytes)),
  });
}

export {};
