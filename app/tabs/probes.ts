// A set of inputs, and what the tab's network makes of each.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { LessonPart, Probe, Table } from "../generated";
import { type Lab, LabPart } from "../parts/lab";
import { Query } from "../python/query";
import { button } from "../widgets/buttons";
import { caption, thumbnail } from "../widgets/figure";
import { counted, number } from "../widgets/text";

/** `network` is the part of the lesson that the tab's network depends on. */
export const probes = (lab: Lab, network: LessonPart, onWatch?: () => unknown): unknown =>
  lab.lesson.probes.length
    ? html`<hebb-probes .lab=${lab} .network=${network} .onWatch=${onWatch}></hebb-probes>`
    : nothing;

@customElement("hebb-probes")
export class Probes extends LabPart {
  @property({ attribute: false }) network!: LessonPart;
  onWatch?: () => unknown;

  private readonly results = new Query(
    this,
    "patterns.probe",
    () => ({ lesson: { ...this.network, model: this.lesson.model, probes: this.lesson.probes } }),
    "all",
  );

  private watch({ rows }: Probe): void {
    this.lab.doc.change({ input: rows });
    this.parentElement?.querySelector(".flow")?.scrollIntoView({ block: "nearest" });
    this.onWatch?.();
  }

  private table(): Table {
    const rows = this.results.parts.map(({ nearest, overlap, sentence }, n) => [
      this.lesson.probes[n]?.name ?? "",
      nearest,
      overlap,
      sentence,
    ]);
    return [["Probe", "Most like", "Overlap", "Ending"], ...rows];
  }

  private renderRow(probe: Probe, n: number): TemplateResult {
    const { name, rows } = probe;
    const { output, nearest, overlap, sentence } = this.results.parts[n] ?? {};
    const watch = html`<button aria-label="Watch ${name}" ?disabled=${output === null}
      @click=${() => this.watch(probe)}>Watch</button>`;
    return html`<tr aria-current=${rows === this.lesson.input}>
      <th scope="row"><div class="pictures">${thumbnail(rows, `Probe ${name}`)}<span>${name}</span></div></th>
      <td class="likeness">${typeof overlap === "number" ? `${nearest} (${number(overlap, 2)})` : nothing}</td>
      <td><div class="pictures">${output ? thumbnail(output, `What ${name} recalls`) : nothing}<span>${sentence}</span></div></td>
      <td>${watch}</td>
    </tr>`;
  }

  protected override render(): TemplateResult {
    const { lab, results } = this;
    const all = this.lesson.probes;
    const recalled = results.parts.filter((part) => part.recalled).length;
    const unfinished = results.busy ? "Running…" : results.stopped && "Stopped.";
    const summary =
      unfinished || `${recalled} of ${counted(all.length, "probe")} ended on a stored pattern.`;
    const name = unfinished ? "Probes, unfinished" : "Probes";
    return html`<figure>
      ${caption(html`Probes <em role="status">${results.error ?? summary}</em>`, { name, table: () => this.table() })}
      <div class="table" tabindex="0" role="group" aria-label="What each probe recalls"><table>
        <thead><tr><th>Probe</th><th class="likeness">Most like (overlap)</th><th>Ending</th><td></td></tr></thead>
        <tbody>${all.map((probe, n) => this.renderRow(probe, n))}</tbody>
      </table></div>
      ${lab.shows("files") ? html`<div>${button("Remove the probes", () => lab.doc.replace({ probes: [] }))}</div>` : nothing}
    </figure>`;
  }
}
