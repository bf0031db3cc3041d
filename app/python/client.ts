// Asking Python for things. It outlives its workers: after a failure, Retry starts another.

import type { Operations } from "../generated";
import { decodePhoto } from "./photo";
import { Interrupted, Session } from "./session";
import { decode, encode } from "./wire";

/** A Python function marked `@operation`, as "module.function". */
export type Operation = keyof Operations;
export type RequestOf<Op extends Operation> = Operations[Op]["request"];
export type PartOf<Op extends Operation> = Operations[Op]["reply"];

export type Status =
  | { stage: "loading"; progress: number }
  | { stage: "ready" | "silent" }
  | { stage: "failed"; message: string };

interface Reply<T> {
  parts: T[];
  done: boolean;
  error?: string;
  photo?: Blob;
}

// A worker that the browser has killed gives no sign, so a long silence is all there is to see.
const SILENCE_MS = 5000;
let jobs = 0;

/** Fires "change" when its status changes, and "output" when the student's code prints. */
export class Python extends EventTarget {
  status: Status = { stage: "loading", progress: 0 };
  /** Answers from an earlier version may be out of date. */
  version = {};
  private next = Promise.withResolvers<Session>();
  private session?: Session;
  private waiting = 0;
  private silence?: ReturnType<typeof setTimeout>;

  /** The student's Python has the whole library, as source, and a lab all to itself. */
  constructor(readonly forStudent = false) {
    super();
  }

  start(): void {
    if (this.session) return;
    const session = new Session(this.forStudent, {
      progress: (progress) => this.report({ stage: "loading", progress }),
      failed: (message) => {
        if (this.running) this.next = Promise.withResolvers();
        this.report({ stage: "failed", message });
      },
      outgrown: () => this.restart(),
      output: (message) =>
        this.dispatchEvent(new CustomEvent("output", { detail: decode(message) })),
    });
    this.session = session;
    this.report({ stage: "loading", progress: 0 });
    session.started.then(
      () => {
        this.report({ stage: "ready" });
        this.next.resolve(session);
      },
      () => {},
    );
  }

  stop(): void {
    this.session?.end();
    this.session = undefined;
    if (this.running) this.next = Promise.withResolvers();
    this.status = { stage: "loading", progress: 0 };
    this.version = {};
  }

  restart(): void {
    this.stop();
    this.start();
  }

  get running(): boolean {
    return this.status.stage === "ready" || this.status.stage === "silent";
  }

  /** Have every view ask again, as after the student has redefined a rule. */
  refresh(): void {
    this.version = {};
    this.report(this.status);
  }

  async heapBytes(): Promise<number> {
    return (await this.next.promise).heapBytes();
  }

  /** The last part of an answer. If the worker dies first, the next one is asked. */
  async ask<Op extends Operation>(op: Op, args: RequestOf<Op>): Promise<PartOf<Op>> {
    for (;;) {
      try {
        let last: PartOf<Op> | undefined;
        for await (const parts of this.run(op, args)) last = parts.at(-1) ?? last;
        return last as PartOf<Op>;
      } catch (error) {
        if (!(error instanceof Interrupted)) throw error;
      }
    }
  }

  /** The parts of an answer, a slice of time at a go. Leaving the loop drops the job. */
  async *run<Op extends Operation>(
    op: Op,
    args: RequestOf<Op>,
    signal = (): unknown => null,
  ): AsyncGenerator<PartOf<Op>[]> {
    const session = await this.next.promise;
    const job = jobs++;
    let reply: Reply<PartOf<Op>> | undefined;
    try {
      let request: object = { op, args };
      do {
        reply = await this.exchange<PartOf<Op>>(session, { job, ...request });
        if (reply.error !== undefined) throw new Error(reply.error);
        yield reply.parts;
        request = { send: reply.photo ? await decodePhoto(reply.photo) : signal() };
      } while (!reply.done);
    } finally {
      if (reply && !reply.done) this.exchange(session, { job, drop: true }).catch(() => {});
    }
  }

  private async exchange<T>(session: Session, request: object): Promise<Reply<T>> {
    if (this.waiting++ === 0) this.listen();
    try {
      return decode(await session.exchange(encode(request)));
    } finally {
      this.waiting--;
      if (this.status.stage === "silent") this.report({ stage: "ready" });
      this.listen();
    }
  }

  private listen(): void {
    clearTimeout(this.silence);
    if (!this.waiting) return;
    this.silence = setTimeout(() => this.running && this.report({ stage: "silent" }), SILENCE_MS);
  }

  private report(status: Status): void {
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }
}

/** Every lab on a page uses this one, until its student opens the Python panel. */
export const sharedPython = new Python();
