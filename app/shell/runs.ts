// What a document's code has printed and defined. This is the only place where code runs, and only
// a click or a key press leads here.

import { limits } from "../built";
import type { Output, Problem } from "../generated";
import type { Python } from "../python/client";
import { Interrupted } from "../python/session";
import type { LabDocument } from "../state/document";

export type Entry = Output | { problem: Problem };

const isPlainText = (entry: Entry) => "text" in entry;

const KEPT_OUTPUTS = 200;
const STOPPED = "Stopped. Python starts afresh, so run the code again to define your rules.";

export class Runs {
  outputs: Entry[] = [];
  running = false;
  own = { rules: [] as string[], updates: [] as string[] };
  /** The document whose code has run, if any has. */
  private author?: LabDocument;

  constructor(private readonly changed: () => void) {}

  get begun(): boolean {
    return !!this.author;
  }

  /** A trial of an experiment goes on with the experiment's rules. */
  serves({ card }: LabDocument): boolean {
    return !this.author || [card.key, card.parent].includes(this.author.card.key);
  }

  print(output: Entry): void {
    const last = this.outputs.at(-1);
    if (last && isPlainText(last) && isPlainText(output)) {
      const text = (last.text + output.text).slice(-2 * limits.OUTPUT_CHARACTERS);
      this.outputs = this.outputs.with(-1, { text });
    } else this.outputs = [...this.outputs.slice(-KEPT_OUTPUTS), output];
    this.changed();
  }

  /** The whole program, or one line at the prompt. */
  async run(python: Python, doc: LabDocument, code: string, whole: boolean): Promise<void> {
    if (this.running) return;
    [this.running, this.author] = [true, doc];
    if (whole) {
      this.outputs = [];
      doc.write({ code }); // a lesson that uses a rule must carry the code that defines it
    } else this.print({ text: `>>> ${code}\n` });
    this.changed();
    try {
      const request = { code, lesson: doc.lesson, refresh: whole };
      for await (const [done] of python.run("console.run", request)) {
        if (!done) continue;
        const { problem, ...own } = done;
        if (problem) this.print({ problem: whole ? problem : { ...problem, line: null } });
        this.own = own;
        if (own.rules.length + own.updates.length) python.refresh();
      }
    } catch (error) {
      const text = error instanceof Interrupted ? STOPPED : (error as Error).message;
      this.print({ problem: { text, line: null } });
    }
    this.running = false;
    this.changed();
  }
}
