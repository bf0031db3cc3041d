import { html, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { Query } from "../../python/query";
import { partOf } from "../../state/lesson";
import { counted } from "../../widgets/text";
import { probes } from "../probes";
import { inputTools, recallFigure } from "../recall-figure";
import { HOW, recalledIn, View } from "../view";
import { explanation } from "./how";

@customElement("hebb-applet")
export class Applet extends View {
  @state() private pointed = 0;

  protected readonly main = new Query(this, "applet.answer", () => ({
    ...this.question,
    names: this.lesson.patterns.map(({ name }) => name),
  }));
  private readonly weights = new Query(
    this,
    "applet.weights",
    () => this.isOpen(HOW) && { patterns: this.question.patterns },
  );
  private readonly arithmetic = new Query(
    this,
    "applet.arithmetic",
    () => this.isOpen(HOW) && { ...this.question, neuron: this.neuron },
  );

  private get question() {
    return { patterns: this.lesson.patterns.map(({ rows }) => rows), input: this.lesson.input };
  }

  private get neuron(): number {
    return this.pointed < this.lesson.input.data.length ? this.pointed : 0;
  }

  protected result() {
    if (!this.main.value) return undefined;
    const { output, ties, overlaps, verdict } = this.main.value;
    const tied = ties
      ? ` ${counted(ties, "pixel is a tie", "pixels are ties")} (×), and a tie is off.`
      : "";
    const summary = verdict.sentence + tied;
    return { picture: output, summary, ending: verdict.kind, overlaps, ties };
  }

  protected override render(): TemplateResult {
    const { lab } = this;
    const answer = this.main.value;
    const onPoint = (index: number) => {
      this.pointed = index;
    };
    const facts = { overlaps: answer?.overlaps, recalled: recalledIn(answer?.verdict) };
    const litCell = this.isOpen(HOW) ? this.neuron : undefined;
    const response = {
      name: "Response",
      picture: answer?.output,
      marks: answer?.marks,
      litCell,
      onPoint,
    };
    return html`
      ${recallFigure(lab, "levels", facts, response)}
      ${this.status(this.result()?.summary)}
      ${inputTools(lab, "levels")}
      ${probes(lab, partOf(this.lesson, "patterns"))}
      ${this.how(() => explanation(lab, this.weights.value, this.arithmetic.value, onPoint))}`;
  }
}
