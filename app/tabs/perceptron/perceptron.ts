import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { imagesDialog } from "../../dialogs/images";
import { Query } from "../../python/query";
import { takeFiles } from "../../shell/drop-and-keys";
import type { Grid } from "../../state/pictures";
import { button, fileButton, mainButton } from "../../widgets/buttons";
import { settings } from "../../widgets/controls";
import { download } from "../../widgets/download";
import { caption, tile } from "../../widgets/figure";
import type { Chart } from "../../widgets/plot";
import { counted, percent } from "../../widgets/text";
import { HOW, View } from "../view";
import { type Example, forwardPass, stepThrough } from "./example";
import { confusion, type Score } from "./mistakes";
import { type Epoch, perceptronLesson, Trainer, UNTRAINED } from "./trainer";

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

  /** The tab opens on a network that is learning, unless the lesson brought one. */
  protected override updated(): void {
    if (!this.greeted && !this.main.busy) {
      this.greeted = true;
      const { network, data } = this.lesson.perceptron;
      if (!network && data !== "files" && this.main.value && !this.lab.preview) this.train();
    }
    super.updated();
  }

  private train(oneEpoch = false): void {
    const report = this.main.value;
    if (report?.finished) this.lab.store.set("perceptron", UNTRAINED);
    void this.trainer.train(report?.train ? report.progress.history : [], oneEpoch);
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
    const waiting = !trainer.live && (main.busy || !main.value);
    const label = main.value?.finished ? "Train again" : "Train";
    return html`<div class="row panel">
      ${mainButton(trainer.live ? "Pause" : label, () => (trainer.live ? trainer.pause() : this.train()), waiting)}
      ${button("One epoch", () => this.train(true), waiting || !!trainer.live || !!main.value?.finished)}
      ${button("Reset weights", () => lab.store.set("perceptron", UNTRAINED), !network)}
      ${settings(lab, "perceptron", ["data"], { ...UNTRAINED, input: null })}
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
      ${data === "xor" ? nothing : settings(lab, "perceptron", ["test_share"], UNTRAINED)}
      ${data === "patterns" ? settings(lab, "perceptron", ["copies", "noise"], UNTRAINED) : nothing}
    </div>`;
  }

  private renderUnits({ units, hidden, classes }: Report): TemplateResult {
    const unit = (grid: Grid, n: number) => {
      const name = hidden ? `Hidden unit ${n + 1}` : `Output ${classes[n]}`;
      return tile(this.lab, grid, name, hidden ? n + 1 : classes[n]);
    };
    return html`<figure class="grow">
      ${caption(this.lab, `What each ${hidden ? "hidden" : "output"} unit looks for`)}
      <ul class="thumbnails ${units.length < 9 ? "large" : ""}">${units.map(unit)}</ul>
      <p class="note">Its weights, as a picture${hidden > units.length ? `, for the first ${units.length}` : ""}. Brightness excites it where they are orange, and calms it where they are blue.</p>
    </figure>`;
  }

  private renderFiles(): TemplateResult {
    const { lab } = this;
    const { network } = this.lesson.perceptron;
    return html`<div class="row">
      ${button("Use my images…", () => lab.showDialog(imagesDialog(lab)))}
      ${button("Save network", () => network && download("network.npz", network), !network)}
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
        <hebb-plot .lab=${lab} name="Loss" .chart=${chart(history, "loss", "Mean loss")}></hebb-plot>
        <hebb-plot .lab=${lab} name="Accuracy" .chart=${chart(history, "accuracy", "Share right")}></hebb-plot>
      </div>
      ${report ? html`<div class="beside answer">${scored ? confusion(lab, scored, report.classes, !!report.test, relabel) : nothing}${this.renderUnits(report)}</div>` : nothing}
      ${lab.shows("files") ? this.renderFiles() : nothing}
      ${this.lesson.perceptron.data === "digits" ? credit : nothing}
      ${lab.shows("settings") ? this.fold("More settings", () => this.renderSettings()) : nothing}
      ${this.how(() => stepThrough(lab, this.example.value, relabel))}`;
  }
}
