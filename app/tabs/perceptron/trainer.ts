// Running training, and keeping the newest copy of the network in the lesson.

import { Interrupted } from "../../python/session";
import type { Lesson } from "../../state/lesson";
import { same } from "../../state/same";
import type { LabPart } from "../../widgets/element";

export interface Epoch {
  loss: number;
  accuracy: number;
  test_loss?: number;
  test_accuracy?: number;
}

interface News {
  from: number;
  history: Epoch[];
  epoch: number;
  network: Blob | null;
}

export const UNTRAINED = { network: null };

/** What the perceptron depends on, apart from the picture being drawn. */
export function perceptronLesson(
  { perceptron, patterns }: Lesson,
  changes: Partial<Lesson["perceptron"]> = {},
) {
  const own = perceptron.data === "patterns" ? { patterns } : {};
  return { hebblab: 1, perceptron: { ...perceptron, input: null, ...changes }, ...own };
}

export class Trainer {
  /** Set while training runs. It is ahead of the lesson's copy of the network. */
  live?: { epoch: number; history: Epoch[] };
  private failure?: { message: string; at: object };
  private pausing = false;

  constructor(private readonly host: LabPart) {}

  /** It lasts until something changes. */
  get error(): string | undefined {
    const current = same(this.failure?.at, perceptronLesson(this.host.lab.lesson));
    return current ? this.failure?.message : undefined;
  }

  pause(): void {
    this.pausing = true;
  }

  async train(history: Epoch[], oneEpoch: boolean): Promise<void> {
    if (this.live) return;
    const { lab } = this.host;
    const { opened } = lab.desk;
    let lesson = perceptronLesson(lab.lesson);
    [this.live, this.failure, this.pausing] = [
      { epoch: history.length, history },
      undefined,
      false,
    ];
    this.host.requestUpdate();
    try {
      const paused = () => this.pausing || !this.host.isConnected;
      for await (const parts of lab.python.run<News>(
        "training.train",
        { lesson, until: oneEpoch ? history.length + 1 : null },
        paused,
      )) {
        // A new setting, an undo or a reset has made this the training of another network.
        if (opened !== lab.desk.opened || !same(lesson, perceptronLesson(lab.lesson))) break;
        for (const { from, history, epoch, network } of parts) {
          this.live = { epoch, history: [...this.live.history.slice(0, from), ...history] };
          if (network) lab.store.set("perceptron", { network }, true);
          lesson = perceptronLesson(lab.lesson);
          this.host.requestUpdate();
        }
      }
    } catch (error) {
      const interrupted = "Training was interrupted. Train goes on from the last kept network.";
      this.failure = {
        message: error instanceof Interrupted ? interrupted : (error as Error).message,
        at: lesson,
      };
    }
    this.live = undefined;
    this.host.requestUpdate();
  }
}
