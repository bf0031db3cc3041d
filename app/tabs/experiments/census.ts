import { html, type TemplateResult } from "lit";
import type { CensusMessage, Picture } from "../../generated";
import { toRows } from "../../state/pictures";
import { caption, thumbnail } from "../../widgets/figure";
import { percent } from "../../widgets/text";

export function censusFigure({ name, pictures, table, found }: CensusMessage): TemplateResult {
  const [head = [], ...rows] = table;
  const card = (picture: Picture, n: number) => {
    const [kind, which, basin, share] = rows[n] ?? [];
    const label = String(which || kind);
    return html`<li>${thumbnail(picture, label)}<b>${label}</b><span class="note">${basin} (${percent(Number(share))})</span></li>`;
  };
  const withStates = () => [
    [...head, "State"],
    ...rows.map((row, n) => [...row, pictures[n] ? toRows(pictures[n]).join(" ") : ""]),
  ];
  const more = found > pictures.length ? `: the ${pictures.length} largest of ${found}` : "";
  return html`<figure class="answer">
    ${caption(`Attractors and their basins, ${name}${more}`, { name: `Census, ${name}${found > rows.length ? `, the ${rows.length} largest` : ""}`, table: withStates })}
    <ul class="thumbnails large census" tabindex="0" aria-label="Attractors, ${name}">${pictures.map(card)}</ul>
  </figure>`;
}
