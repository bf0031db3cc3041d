import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { imagesDialog } from "../../dialogs/images";
import { takeFiles } from "../../dialogs/take-files";
import type { Chart, Epoch, Grid, Lesson, Report } from "../../generated";
import { type Place, settings } from "../../parts/settings";
import { Query } from "../../python/query";
import { perceptronLesson, UNTRAINED } from "../../state/lesson";
import { sizeText } from "../../state/pictures";
import { button, fileButton, mainButton } from "../../widgets/buttons";
import { download } from "../../widgets/download";
import { caption, tile } from "../../widgets/figure";
import { HOW, View } from "../view";
import { forwardPass, stepThrough } from "./example";
import { confusion } from "./mistakes";
import { Trainer } from "./trainer";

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
  protected readonly main = new Query(this, "training.report", () => ({
    lesson: perceptronLesson(this.lesson),
  }));
  private readonly example = new Query(this, "example.look", () => ({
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
    const { train, test, progress, sentence } = report;
    const scores = train && { accuracy: train.accuracy, testAccuracy: test?.accuracy };
    return { summary: sentence, epochs: progress.epoch, ...scores };
  }

  protected override get unfinished(): boolean {
    return super.unfinished || !!this.trainer.live;
  }

  /** A network stays when it gets its images, and when they are split another way. */
  private keptBy(patch: Partial<Lesson["perceptron"]>): Partial<Lesson["perceptron"]> {
    const { network, data } = this.lesson.perceptron;
    const waitsForImages = "data" in patch && this.main.value && !this.main.value.train;
    return waitsForImages || ("test_share" in patch && data === "files") ? { network } : {};
  }

  private settings(place: Place): unknown {
    return settings(this.lab, "perceptron", place, { kept: (patch) => this.keptBy(patch) });
  }

  private renderControls(): TemplateResult {
    const { lab, trainer, main } = this;
    const { data, network, epochs } = this.lesson.perceptron;
    const waiting = !trainer.live && !!main.error;
    const label = main.value?.finished ? "Train again" : "Train";
    return html`<div class="row panel">
      ${mainButton(trainer.live ? "Pause" : label, () => (trainer.live ? trainer.pause() : this.train()), waiting)}
      ${button("One epoch", () => this.train(1), waiting || !!trainer.live || !!main.value?.finished)}
      ${button("Reset weights", () => lab.doc.change({ perceptron: UNTRAINED }), !network && !trainer.live)}
      ${this.settings("main")}
      ${data === "files" && lab.shows("files") ? button("Images and labels…", () => lab.showDialog(imagesDialog(lab))) : nothing}
      ${trainer.live ? html`<progress aria-label="Epochs" max=${epochs} value=${trainer.live.epoch}></progress>` : nothing}
    </div>`;
  }

  private renderUnits({ units, hidden, classes, shape }: Report): TemplateResult {
    const unit = (grid: Grid, n: number) => {
      const name = hidden ? `Hidden unit ${n + 1}` : `Output ${classes[n]}`;
      const size = sizeText(grid.shape);
      const shrunk = { name: `${name}, shrunk to ${size}`, note: "Save network has every weight." };
      return tile(
        { name, grid, ...(size === sizeText(shape) ? {} : shrunk) },
        hidden ? n + 1 : classes[n],
      );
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
      ${this.moreSettings(this.settings("more"))}
      ${this.how(() => stepThrough(this.example.value, relabel))}`;
  }
}
