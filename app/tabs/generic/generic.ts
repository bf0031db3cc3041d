// The tab of any model that describes its own figures, and so needs no TypeScript.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { tabOf } from "../../built";
import type { View as Described, GenericTab } from "../../generated";
import { settings } from "../../parts/settings";
import { Query } from "../../python/query";
import { partOf } from "../../state/lesson";
import { button } from "../../widgets/buttons";
import { Player } from "../player";
import { probes } from "../probes";
import { inputTools, recallFigure } from "../recall-figure";
import { recalledIn, View } from "../view";
import { figure } from "./figures";

@customElement("hebb-generic")
export class Generic extends View {
  @property() tab!: GenericTab;

  protected readonly main = new Query(
    this,
    () => `${this.tab}.view` as const,
    () => ({ lesson: partOf(this.lesson, "patterns", "input", this.tab) }),
  );
  private readonly player = new Player(this, {
    subject: () => this.main.value,
    length: () => (this.main.value?.rounds.length || 1) - 1,
    perSecond: () => 2,
  });

  protected result() {
    if (this.main.stopped) return { summary: "Stopped." };
    if (!this.main.value) return undefined;
    const { output, verdict, overlaps } = this.main.value;
    return { picture: output, summary: verdict.sentence, ending: verdict.kind, overlaps };
  }

  private renderPlayer({ rounds, facts }: Described): unknown {
    const { player } = this;
    const step = button("Step", () => player.go(player.from + 1));
    const said = facts.map(({ name, value }) => `${name}: ${value}`);
    const moment = [rounds[player.step] ?? [], said].flat().join(" · ");
    return rounds.length > 1 ? player.render(step, moment) : html`<p class="note">${moment}</p>`;
  }

  protected override render(): TemplateResult {
    const { lab, tab, main, player } = this;
    const { reading } = tabOf(tab);
    const view = main.value;
    const recalled = player.atEnd ? recalledIn(view?.verdict) : undefined;
    const facts = { overlaps: view?.overlaps, stable: view?.stable, recalled };
    const paragraphs = view?.how.map(({ title, text }) => html`<li><b>${title}</b> ${text}</li>`);
    return html`
      ${recallFigure(lab, reading, facts, { name: "Response", picture: view?.output })}
      ${this.statusWithStop(this.result()?.summary ?? "Running…")}
      ${inputTools(lab, reading)}
      <div class="row panel">${view ? this.renderPlayer(view) : nothing}${settings(lab, tab, "main")}</div>
      ${probes(lab, partOf(this.lesson, "patterns", tab), () => this.replay(player))}
      <div class="plots answer">${view?.figures.map((one) => figure(one, player.step, view.rounds, this.lesson))}</div>
      ${this.moreSettings(settings(lab, tab, "more"))}
      ${this.how(() => html`<ol class="steps">${paragraphs}</ol>`)}`;
  }
}
