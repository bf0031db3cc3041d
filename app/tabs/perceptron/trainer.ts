// Running training, and keeping in the lesson how far it has come.

import type { Epoch, Lesson, LessonPart } from "../../generated";
import type { LabPart } from "../../parts/lab";
import { Interrupted } from "../../python/session";
import { perceptronLesson } from "../../state/lesson";
import { same } from "../../state/same";

interface Plan {
  /** The epoch to stop at, short of the goal. */
  until?: number;
  /** The page trains by itself to greet a visitor and to catch up, and that is not their work. */
  asked: boolean;
}

const withoutGoal = (lesson: Lesson) => perceptronLesson(lesson, { accuracy: 0, epochs: 0 });

export class Trainer {
  /** Set while training runs. It is ahead of the lesson's copy of the network. */
  live?: { epoch: number; history: Epoch[] };
  private failure?: { message: string; at: object };
  private pausing = false;
  private awaitingCopy?: PromiseWithResolvers<void>;

  constructor(private readonly host: LabPart) {}

  /** It lasts until something changes. */
  get error(): string | undefined {
    const current = same(this.failure?.at, perceptronLesson(this.host.lab.lesson));
    return current ? this.failure?.message : undefined;
  }

  pause(): void {
    this.pausing = true;
  }

  /** Resolves when the lesson's copy of the network is up to date. Training then goes on. */
  async copied(): Promise<void> {
    if (!this.live) return;
    this.awaitingCopy ??= Promise.withResolvers();
    await this.awaitingCopy.promise;
  }

  async train(history: Epoch[], plan: Plan): Promise<void> {
    if (this.live) return;
    const { doc } = this.host.lab;
    this.live = { epoch: history.length, history };
    [this.failure, this.pausing] = [undefined, false];
    this.host.requestUpdate();
    try {
      while (await this.stretch(plan)) this.answerCopy();
    } catch (error) {
      const interrupted = "Training was interrupted. Train goes on from where it was.";
      const message = error instanceof Interrupted ? interrupted : (error as Error).message;
      this.failure = { message, at: perceptronLesson(doc.lesson) };
    }
    this.live = undefined;
    this.answerCopy();
    this.host.requestUpdate();
  }

  private answerCopy(): void {
    this.awaitingCopy?.resolve();
    this.awaitingCopy = undefined;
  }

  /** Train up to the next halt. True if that was only to copy the network or to take a new goal. */
  private async stretch({ until, asked }: Plan): Promise<boolean> {
    const { host } = this;
    const { doc, python } = host.lab;
    const keep = (patch: LessonPart) => (asked ? doc.write(patch) : doc.look(patch));
    let known = doc.lesson;
    const { accuracy, epochs } = known.perceptron;
    let briefly = false;
    const stopping = () => this.pausing || !host.isConnected;
    const halt = () => {
      const goal = doc.lesson.perceptron;
      briefly = !!this.awaitingCopy || goal.accuracy !== accuracy || goal.epochs !== epochs;
      return briefly || stopping();
    };
    const request = { lesson: perceptronLesson(known), until: until ?? null };
    for await (const parts of python.run("training.train", request, halt)) {
      // A new setting, an undo or a reset has made this the training of another network.
      if (!same(withoutGoal(known), withoutGoal(doc.lesson))) return false;
      for (const { from, history, epoch, network } of parts) {
        this.live = { epoch, history: [...(this.live?.history ?? []).slice(0, from), ...history] };
        // Catching up must not lower the mark, unless the user calls a halt to it.
        const mark = this.pausing ? 0 : doc.lesson.perceptron.reached_epoch;
        const reached_epoch = Math.max(Math.floor(epoch), mark);
        keep({ perceptron: network ? { network, reached_epoch } : { reached_epoch } });
        known = doc.lesson;
        host.requestUpdate();
      }
    }
    return briefly && !stopping() && (this.live?.epoch ?? 0) < (until ?? Infinity);
  }
}
