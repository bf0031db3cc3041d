// The worker that Python runs in. Its origin is opaque, so it can't reach the page's data.

import { expose, transfer } from "comlink";
import type { PyodideInterface } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { mount, startInterpreter } from "./interpreter";
import type { Message } from "./wire";

/** All that the worker can tell the page. A wheel comes back through the port sent with it. */
export type Note = { output: Message } | { wheel: string } | { closed: true };
export type WorkerApi = ReturnType<typeof workerApi>;

/** Copy a reply out of Python's memory. */
function take(reply: PyProxy): Message {
  const [text, arrays] = reply.toJs() as [string, Uint8Array<ArrayBuffer>[]];
  const buffers = arrays.map((array) => array.buffer);
  return transfer({ text, buffers }, buffers);
}

/** A file stays outside Python's heap, and Python takes the pieces it wants. */
const reader = (file: ArrayBuffer) => (start: number, end: number) =>
  new Uint8Array(file).subarray(start, end);

/** A relative address means a wheel beside the page. This worker has no address of its own. */
function fetchWheelsThrough(page: MessagePort): void {
  const wheel = (path: string) =>
    new Promise<ArrayBuffer>((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data instanceof ArrayBuffer ? resolve : reject)(data);
      page.postMessage({ wheel: path } satisfies Note, [port2]);
    });
  const [BESIDE, outside] = ["beside:/", fetch];
  globalThis.Request = class extends Request {
    constructor(url: RequestInfo | URL, init?: RequestInit) {
      super(typeof url === "string" && !URL.canParse(url) ? BESIDE + url : url, init);
    }
  };
  globalThis.fetch = async (request, init) =>
    request instanceof Request && request.url.startsWith(BESIDE)
      ? new Response(await wheel(request.url.slice(BESIDE.length)))
      : outside(request, init);
}

function workerApi(page: MessagePort) {
  const wasm = Promise.withResolvers<WebAssembly.Module>();
  const packs = Promise.withResolvers<ArrayBuffer[]>();
  const started = startInterpreter(wasm.promise, packs.promise);
  started.catch(() => {});
  let pyodide: PyodideInterface;
  let files = new Map<number, ArrayBuffer>(); // those of the last request that had any
  let exchange: (text: string, buffers: unknown[]) => PyProxy | string;

  return {
    compile(bytes: ArrayBuffer): void {
      wasm.resolve(WebAssembly.compile(bytes));
      wasm.promise.catch(() => {}); // `start` reports it
    },

    async start(given: ArrayBuffer[], whole: boolean, forStudent: boolean): Promise<void> {
      packs.resolve(given);
      pyodide = await started;
      const boot = pyodide.pyimport("hebblab_boot");
      if (!whole) boot.start();
      exchange = boot.guarded(pyodide.pyimport("hebblab.bridge.exchange").exchange);
      if (!forStudent) return;
      pyodide.pyimport("hebblab.bridge.output").send = (reply: PyProxy) => {
        page.postMessage({ output: take(reply) } satisfies Note);
      };
      fetchWheelsThrough(page);
    },

    /** Gives the name of a module if numpy needs one that the pack lacks. */
    mount(pack: ArrayBuffer): string | undefined {
      mount(pyodide.FS, pack);
      return pyodide.pyimport("hebblab_boot").import_the_rest();
    },

    /** The reply, or else the name of a module that is in a later pack. */
    async exchange({ text, buffers }: Message, fresh: typeof files): Promise<Message | string> {
      const used: typeof files = new Map();
      const open = (key: number) => {
        const file = (fresh.get(key) ?? files.get(key)) as ArrayBuffer;
        used.set(key, file);
        return reader(file);
      };
      const given = buffers.map((buffer) => (typeof buffer === "number" ? open(buffer) : buffer));
      if (used.size) files = used;
      const reply = await exchange(text, given);
      if (typeof reply === "string") return reply;
      const message = take(reply);
      reply.destroy();
      return message;
    },

    heapBytes: (): number =>
      (pyodide as unknown as { _module: { HEAPU8: Uint8Array } })._module.HEAPU8.length,
  };
}

self.onmessage = ({ ports: [calls, callbacks] }) => {
  const page = callbacks as MessagePort;
  self.close = () => page.postMessage({ closed: true } satisfies Note);
  expose(workerApi(page), calls);
};
