// One worker, from its start to its end.

import { type Remote, transfer, wrap } from "comlink";
import { home, unpacked } from "../assets";
import { type AssetName, assets, limits } from "../built";
import { launch } from "./launch";
import type { Message, Request } from "./wire";
import type { Note, WorkerApi } from "./worker";

const POLICY =
  "If this site has a Content-Security-Policy, it needs worker-src data: and " +
  "script-src 'wasm-unsafe-eval'.";

/** Thrown at whoever was waiting when the worker ended, or lost a job. Asking again will work. */
export class Interrupted extends Error {}

export interface Listener {
  progress(share: number): void;
  failed(message: string): void;
  output(message: Message): void;
  /** This session lacks a module, and a new one will have it. */
  outgrown(): void;
}

/** Whether the shared Python can do without the library pack, as it is meant to. */
let packsSuffice = true;

export class Session {
  readonly started: Promise<void>;
  private readonly ending = new AbortController();
  private readonly api: Remote<WorkerApi>;
  private readonly waiting = new Set<(error: Error) => void>();
  private held = new Set<number>();
  private readonly mounting = new Map<AssetName, Promise<string | undefined>>();
  private readonly mounted = new Set<AssetName>();

  constructor(
    forStudent: boolean,
    private readonly listener: Listener,
  ) {
    const [calls, callbacks] = [new MessageChannel(), new MessageChannel()];
    // Never Comlink's `expose` here: it would let the student's code reach `Function` in the page.
    callbacks.port1.onmessage = ({ data, ports: [reply] }: MessageEvent<Note>) => {
      const answer = (value: unknown) => reply?.postMessage(value);
      if ("output" in data) listener.output(data.output);
      else if ("wheel" in data) fetchWheel(String(data.wheel)).then(answer, answer);
      else if ("closed" in data) this.fail("Python's worker has closed.");
    };
    this.api = wrap<WorkerApi>(calls.port1);
    this.started = this.guard(this.start(forStudent, [calls.port2, callbacks.port2]));
  }

  private async start(forStudent: boolean, ports: MessagePort[]) {
    const whole = forStudent || !packsSuffice;
    const packs: AssetName[] = whole ? ["core", "models", "library"] : ["core"];
    const names: AssetName[] = ["worker", "wasm", ...packs];
    const total = names.reduce((sum, name) => sum + assets[name].size, 0);
    let arrived = 0;
    const count = (bytes: number) => {
      arrived += bytes;
      if (!this.over) this.listener.progress(arrived / total);
    };
    // Unpacked in the order of need, so that the worker is busy with one while the next unpacks.
    const code = launch(unpacked("worker", count), ports, this.ending.signal, (message) =>
      this.fail(message ? `Python stopped: ${message}` : `Python can't start. ${POLICY}`),
    );
    const wasm = unpacked("wasm", count, code).then((bytes) => {
      void this.api.compile(transfer(bytes, [bytes]));
    });
    const [, ...given] = await Promise.all([
      wasm,
      ...packs.map((name) => unpacked(name, count, wasm)),
    ]);
    await this.api.start(transfer(given, given), whole, forStudent).catch((error) => {
      throw new Error(`Python can't start. ${POLICY} (${error.message})`);
    });
  }

  async exchange(request: Request): Promise<Message> {
    const mounted = [...this.mounted];
    const reply = await this.send(request);
    if (typeof reply !== "string") return reply;
    const packs: AssetName[] = reply === "openpyxl" ? ["models", "sheets"] : ["models"];
    const next = packs.find((pack) => !mounted.includes(pack));
    const missing = next ? await this.extend(next) : reply;
    if (missing) this.outgrow(missing);
    // A job that was under way has lost its place, and only its caller can begin it again.
    if (missing || !("op" in JSON.parse(request.text))) throw new Interrupted();
    return this.exchange(request);
  }

  /** WebKit won't let this worker read a Blob, so the page does. Each file is sent only once. */
  private async send({ files, ...message }: Request): Promise<Message | string> {
    const fresh = new Map<number, ArrayBuffer>();
    const total = [...files.values()].reduce((sum, { size }) => sum + size, 0);
    const unsent = () => [...files].filter(([key]) => !this.held.has(key) && !fresh.has(key));
    // Another request may change what the worker holds while this one is reading.
    while (unsent().length) {
      for (const [key, file] of unsent()) {
        // Python refuses these by their size alone.
        const tooLarge = total > limits.UNPACKED_BYTES || file.size > limits.ARCHIVE_BYTES;
        fresh.set(key, tooLarge ? new ArrayBuffer() : await file.arrayBuffer());
      }
    }
    if (files.size) this.held = new Set(files.keys());
    const reply = this.api.exchange(message, transfer(fresh, [...fresh.values()]));
    return this.guard<Message | string>(reply, "Python stopped: ");
  }

  heapBytes(): Promise<number> {
    return this.api.heapBytes();
  }

  /** Bring in a later pack. Gives the name of a module if even that is not enough. */
  private extend(name: AssetName): Promise<string | undefined> {
    const mount = async () => {
      const pack = await unpacked(name);
      const missing = await this.api.mount(transfer(pack, [pack]));
      this.mounted.add(name);
      return missing;
    };
    const mounting = this.mounting.get(name) ?? mount();
    this.mounting.set(name, mounting);
    return this.guard(mounting);
  }

  /** An import that broke off inside numpy can't be taken up again, so a new worker takes over. */
  private outgrow(module: string): void {
    if (this.over) return;
    // It works, but after a large download. Any page test that sees this warning fails.
    console.warn(`Hebb Lab needs its library pack for ${module}.`);
    packsSuffice = false;
    this.listener.outgrown();
  }

  private get over(): boolean {
    return this.ending.signal.aborted;
  }

  end(): void {
    this.ending.abort();
    for (const reject of this.waiting) reject(new Interrupted());
  }

  private fail(message: string): void {
    if (this.over) return; // the first error is the cause
    this.end();
    this.listener.failed(message);
  }

  /** Any failure of the work ends the session, and the session's end ends the wait. */
  private guard<T>(work: Promise<T>, prefix = ""): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.over) reject(new Interrupted());
      this.waiting.add(reject);
      work
        .then(resolve, (error) => this.fail(prefix + error.message))
        .finally(() => this.waiting.delete(reject));
    });
  }
}

/** The student's code may have the page fetch a wheel from the lab's folder, and nothing else. */
async function fetchWheel(path: string): Promise<ArrayBuffer> {
  if (!/^(\.\/)?(\w[\w.+-]*\/)*\w[\w.+!-]*\.whl$/.test(path)) {
    throw new Error(`${path} is not a wheel beside the page.`);
  }
  const response = await fetch(home + path);
  if (!response.ok) throw new Error(`${path}: the server answered ${response.status}.`);
  return response.arrayBuffer();
}
