import { html, type TemplateResult } from "lit";
import { type Picture, toRows } from "../../state/pictures";
import { caption, type Table, thumbnail } from "../../widgets/figure";
import { counted, percent } from "../../widgets/text";

export interface Census {
  name: string;
  starts: number;
  exhaustive: boolean;
  onePass: boolean;
  fixedPoints: number;
  cycles: number;
  found: number;
  /** The attractors with the largest basins, and a table row for each. */
  pictures: Picture[];
  table: Table;
}

export function censusSummary({
  name,
  starts,
  exhaustive,
  onePass,
  fixedPoints,
  cycles,
}: Census): string {
  const found = onePass
    ? counted(fixedPoints, "different answer")
    : `${counted(fixedPoints, "fixed point")} and ${counted(cycles, "2-cycle")}`;
  return `${name}: ${found} from ${exhaustive ? "all " : ""}${counted(starts, exhaustive ? "state" : "random start")}.`;
}

export function censusFigure({ name, pictures, table, found }: Census): TemplateResult {
  const [head = [], ...rows] = table;
  const card = (picture: Picture, n: number) => {
    const [kind, which, basin, share] = rows[n] ?? [];
    const label = String(which || (kind === "cycle" ? "2-cycle" : kind));
    return html`<li>${thumbnail(picture, label)}<b>${label}</b><span class="note">${basin} (${percent(Number(share))})</span></li>`;
  };
  const withStates = () => [
    [...head, "State"],
    ...rows.map((row, n) => [...row, pictures[n] ? toRows(pictures[n]).join(" ") : ""]),
  ];
  const more = found > pictures.length ? `: the ${pictures.length} largest of ${found}` : "";
  return html`<figure class="answer">
    ${caption(`Attractors and their basins, ${name}${more}`, { name: `Census, ${name}`, table: withStates })}
    <ul class="thumbnails large census" tabindex="0" aria-label="Attractors, ${name}">${pictures.map(card)}</ul>
  </figure>`;
}
