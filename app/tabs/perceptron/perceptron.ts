import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { imagesDialog } from "../../dialogs/images";
import { takeFiles } from "../../dialogs/take-files";
import { settings } from "../../parts/settings";
import { Query } from "../../python/query";
import { perceptronLesson, UNTRAINED } from "../../state/lesson";
import type { Grid } from "../../state/pictures";
import { button, fileButton, mainButton } from "../../widgets/buttons";
import { download } from "../../widgets/download";
import { caption, tile } from "../../widgets/figure";
import type { Chart } from "../../widgets/plot";
import { counted, percent } from "../../widgets/text";
import { HOW, View } from "../view";
import { type Example, forwardPass, stepThrough } from "./example";
import { confusion, type Score } from "./mistakes";
import { type Epoch, Trainer } from "./trainer";

interface Report {
  classes: string[];
  shape: [number, number];
  hidden: number;
  progress: { epoch: number; seen: number; reached: boolean; history: Epoch[] };
  finished: boolean;
  /** The first layer's weights, as pictures. */
  units: Grid[];
  /** Missing if the network was trained on other images. */
  train?: Score;
  test?: Score;
}

function chart(history: Epoch[], key: "loss" | "accuracy", y: string): Chart {
  const x = history.map((_, n) => n + 1);
  const curves = [
    { name: "Training", x, y: history.map((epoch) => epoch[key]) },
    { name: "Test", x, y: history.map((epoch) => epoch[`test_${key}`] ?? null) },
  ];
  return {
    x: "Epoch",
    y,
    curves: curves.filter(({ y }, n) => n === 0 || y.some((v) => v !== null)),
  };
}

@customElement("hebb-perceptron")
export class Perceptron extends View {
  protected readonly main = new Query<Report>(this, "training.report", () => ({
    lesson: perceptronLesson(this.lesson),
  }));
  private readonly example = new Query<Example>(this, "example.look", () => ({
    lesson: perceptronLesson(this.lesson, { input: this.lesson.perceptron.input }),
    label: this.label,
    explain: this.isOpen(HOW),
  }));
  private readonly trainer = new Trainer(this);
  private label: string | null = null;
  private greeted = false;

  /** The tab opens on a network that is learning, or that is as far on as it was left. */
  protected override updated(): void {
    const { main, trainer } = this;
    const { network, data, reached_epoch } = this.lesson.perceptron;
    const report = main.busy || trainer.live || trainer.error ? undefined : main.value;
    const greets = !this.greeted && !network && data !== "files" && !this.lab.preview;
    if (report?.train && !report.finished && this.isConnected) {
      const { epoch, history } = report.progress;
      const behind = epoch < reached_epoch;
      if (behind || greets) {
        void trainer.train(history, { until: behind ? reached_epoch : undefined, asked: false });
      }
    }
    this.greeted ||= !main.busy;
    super.updated();
  }

  private async train(epochs?: number): Promise<void> {
    const { doc } = this.lab;
    const report = await this.main.settled();
    if (!report || !this.isConnected) return;
    const afresh = report.finished || !report.train;
    if (afresh) doc.change({ perceptron: UNTRAINED });
    const history = afresh ? [] : report.progress.history;
    const until = epochs && Math.max(history.length, doc.lesson.perceptron.reached_epoch) + epochs;
    await this.trainer.train(history, { until, asked: true });
  }

  private async saveNetwork(): Promise<void> {
    const { doc } = this.lab;
    await this.trainer.copied();
    const { network } = doc.lesson.perceptron;
    if (network) download("network.npz", network);
  }

  protected result() {
    const report = this.main.value;
    if (!report || this.trainer.live) return undefined;
    const { train, test, progress, finished } = report;
    if (!train)
      return {
        summary:
          "This network learned other images. Try it below, or press Train to start afresh on these.",
      };
    const scores = `${percent(train.accuracy)} of training images right${test ? `, and ${percent(test.accuracy)} of test images` : ""}`;
    const stage = progress.reached
      ? "Reached the goal"
      : finished
        ? "Stopped at the limit"
        : "Paused";
    const when =
      progress.epoch + progress.seen
        ? `${stage} after ${counted(progress.epoch, "epoch")}`
        : "Untrained";
    return {
      summary: `${when}: ${scores}.`,
      epochs: progress.epoch,
      accuracy: train.accuracy,
      testAccuracy: test?.accuracy,
    };
  }

  private renderControls(): TemplateResult {
    const { lab, trainer, main } = this;
    const { data, network, epochs } = this.lesson.perceptron;
    const waiting = !trainer.live && !!main.error;
    // A network that was opened without its images is waiting for them.
    const forData = main.value && !main.value.train ? {} : UNTRAINED;
    const label = main.value?.finished ? "Train again" : "Train";
    return html`<div class="row panel">
      ${mainButton(trainer.live ? "Pause" : label, () => (trainer.live ? trainer.pause() : this.train()), waiting)}
      ${button("One epoch", () => this.train(1), waiting || !!trainer.live || !!main.value?.finished)}
      ${button("Reset weights", () => lab.doc.change({ perceptron: UNTRAINED }), !network && !trainer.live)}
      ${settings(lab, "perceptron", ["data"], { ...forData, input: null })}
      ${settings(lab, "perceptron", ["hidden"], UNTRAINED)}
      ${data === "files" && lab.shows("files") ? button("Images and labels…", () => lab.showDialog(imagesDialog(lab))) : nothing}
      ${trainer.live ? html`<progress aria-label="Epochs" max=${epochs} value=${trainer.live.epoch}></progress>` : nothing}
    </div>`;
  }

  private renderSettings(): TemplateResult {
    const { lab } = this;
    const { data } = this.lesson.perceptron;
    return html`<div class="row">
      ${settings(lab, "perceptron", ["rate", "activation", "loss", "momentum", "batch_size", "spread", "seed"], UNTRAINED)}
      ${settings(lab, "perceptron", ["accuracy", "epochs"])}
      ${data === "xor" ? nothing : settings(lab, "perceptron", ["test_share"], data === "files" ? {} : UNTRAINED)}
      ${data === "patterns" ? settings(lab, "perceptron", ["copies", "noise"], UNTRAINED) : nothing}
    </div>`;
  }

  private renderUnits({ units, hidden, classes }: Report): TemplateResult {
    const unit = (grid: Grid, n: number) => {
      const name = hidden ? `Hidden unit ${n + 1}` : `Output ${classes[n]}`;
      return tile(grid, name, hidden ? n + 1 : classes[n]);
    };
    return html`<figure class="grow">
      ${caption(`What each ${hidden ? "hidden" : "output"} unit looks for`)}
      <ul class="thumbnails ${units.length < 9 ? "large" : ""}">${units.map(unit)}</ul>
      <p class="note">Its weights, as a picture${hidden > units.length ? `, for the first ${units.length}` : ""}. Brightness excites it where they are orange, and calms it where they are blue.</p>
    </figure>`;
  }

  private renderFiles(): TemplateResult {
    const { lab } = this;
    const { network } = this.lesson.perceptron;
    return html`<div class="row">
      ${button("Use my images…", () => lab.showDialog(imagesDialog(lab)))}
      ${button("Save network", () => this.saveNetwork(), !network && !this.trainer.live)}
      ${fileButton("Open network…", (files) => lab.attempt(takeFiles(lab, files)), { accept: ".npz" })}
    </div>`;
  }

  protected override render(): TemplateResult {
    const { lab, trainer } = this;
    const report = this.main.value;
    const history = trainer.live?.history ?? report?.progress.history ?? [];
    const running = trainer.live && `Training: epoch ${Math.floor(trainer.live.epoch) + 1}…`;
    const scored = report?.test ?? report?.train;
    const relabel = (label: string) => {
      this.label = label;
      this.requestUpdate();
    };
    const credit = html`<p class="note">Digits by E. Alpaydin and C. Kaynak, UCI Machine Learning Repository, CC BY 4.0.</p>`;
    return html`
      ${this.renderControls()}
      ${this.status(running || this.result()?.summary, this.main.error ?? trainer.error)}
      ${this.example.value ? forwardPass(lab, this.example.value, scored, relabel) : nothing}
      <div class="plots">
        <hebb-plot name="Loss" .chart=${chart(history, "loss", "Mean loss")}></hebb-plot>
        <hebb-plot name="Accuracy" .chart=${chart(history, "accuracy", "Share right")}></hebb-plot>
      </div>
      ${report ? html`<div class="beside answer">${scored ? confusion(lab, scored, report.classes, !!report.test, relabel) : nothing}${this.renderUnits(report)}</div>` : nothing}
      ${lab.shows("files") ? this.renderFiles() : nothing}
      ${this.lesson.perceptron.data === "digits" ? credit : nothing}
      ${lab.shows("settings") ? this.fold("More settings", () => this.renderSettings()) : nothing}
      ${this.how(() => stepThrough(this.example.value, relabel))}`;
  }
}
