// A standing question to Python, asked again whenever its arguments change. The newest wins.

import type { ReactiveController, ReactiveControllerHost } from "lit";
import { same } from "../state/same";
import type { Operation, PartOf, Python, RequestOf } from "./client";
import { Interrupted } from "./session";

interface Host extends ReactiveControllerHost, Element {
  lab: { python: Python };
}

// How long Stop waits for Python to come to the end of a step, before replacing the worker.
const PATIENCE_MS = 1000;
const queriesOf = new WeakMap<Element, Query[]>();

export class Query<Op extends Operation = Operation> implements ReactiveController {
  parts: PartOf<Op>[] = [];
  /** The arguments that `parts` answer. While a newer question is out, they are the older ones. */
  answered?: RequestOf<Op>;
  error?: string;
  stopped = false;
  private wanted?: { args: RequestOf<Op>; version: object };
  private finished?: object;
  /** The question that Python is working on. */
  private asking?: object;
  private working?: Promise<void>;

  /** `ask` gives the arguments, or nothing while there is no need of an answer. */
  constructor(
    private readonly host: Host,
    private readonly op: Op | (() => Op),
    private readonly ask: () => NoInfer<RequestOf<Op>> | undefined | false,
    private readonly keep: "all" | "last" = "last",
  ) {
    host.addController(this);
    queriesOf.set(host, [...(queriesOf.get(host) ?? []), this]);
  }

  get value(): PartOf<Op> | undefined {
    return this.parts.at(-1);
  }

  get busy(): boolean {
    return this.wanted !== undefined && this.finished !== this.wanted;
  }

  /** Whether `parts` answer the present question, in whole or in part. */
  get current(): boolean {
    return same(this.answered, this.wanted?.args);
  }

  hostUpdate(): void {
    const args = this.ask() || undefined;
    const { version } = this.host.lab.python;
    if (!args) {
      this.wanted = this.answered = this.error = undefined;
      this.parts = [];
    } else if (!same(args, this.wanted?.args)) {
      if (this.stopped) this.resumeOthers();
      this.stopped = false;
      this.wanted = { args, version };
    } else if (version !== this.wanted?.version && !this.stopped) {
      this.wanted = { args, version };
    }
    if (this.busy && !this.asking && this.host.isConnected) this.working = this.work();
  }

  /** Work is dropped while its tab is hidden, and begins again here. */
  hostConnected(): void {
    this.host.requestUpdate();
  }

  /** The answer to the question as it now stands, so that a click need never find a button busy. */
  async settled(): Promise<PartOf<Op> | undefined> {
    do await Promise.all([this.host.updateComplete, this.working]);
    while (this.busy && this.host.isConnected);
    return this.busy ? undefined : this.value;
  }

  /** Every other question in the host stops too, since they may be about the same slow thing. */
  stop(): void {
    for (const query of this.family) if (query.busy) query.halt();
  }

  /** Whether there is anything for Stop to stop. */
  get anyBusy(): boolean {
    return queriesOf.get(this.host)?.some(({ busy }) => busy) ?? false;
  }

  private get family(): Query[] {
    const hosts = [this.host, ...this.host.querySelectorAll("*")];
    return hosts.flatMap((host) => queriesOf.get(host) ?? []);
  }

  private resumeOthers(): void {
    for (const query of this.family) {
      if (query !== this && query.stopped) query.again();
    }
  }

  private halt(): void {
    const { wanted: stopping, asking } = this;
    this.stopped = true;
    this.finished = stopping;
    // An answer to the last question must not be left standing as the answer to this one.
    if (stopping && !this.current) this.show(stopping.args, []);
    this.host.requestUpdate();
    setTimeout(() => {
      const { python } = this.host.lab;
      if (asking && asking === this.asking && python.running) python.restart();
    }, PATIENCE_MS);
  }

  again(): void {
    [this.wanted, this.stopped] = [undefined, false];
    this.host.requestUpdate();
  }

  private async work(): Promise<void> {
    while (this.wanted && this.busy && this.host.isConnected) {
      const asked = this.wanted;
      const op = typeof this.op === "string" ? this.op : this.op();
      this.asking = asked;
      let parts: PartOf<Op>[] = [];
      let dropped = false;
      try {
        for await (const more of this.host.lab.python.run(op, asked.args)) {
          dropped = !this.wanted || this.stopped || !this.host.isConnected;
          if (dropped) break;
          if (more.length) {
            parts = this.keep === "all" ? [...parts, ...more] : more.slice(-1);
            this.show(asked.args, parts);
          }
          if (asked !== this.wanted) break;
        }
        if (!dropped) this.finished = asked;
      } catch (error) {
        if (error instanceof Interrupted) continue;
        this.finished = asked;
        if (asked === this.wanted) this.show(asked.args, [], (error as Error).message);
      }
      this.host.requestUpdate();
    }
    this.asking = undefined;
  }

  private show(args: RequestOf<Op>, parts: PartOf<Op>[], error?: string): void {
    this.answered = args;
    this.parts = parts;
    this.error = error;
    this.host.requestUpdate();
  }
}
