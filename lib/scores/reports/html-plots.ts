// The figures as plain HTML, which needs no script and fits any width. Recharts can draw only in a browser.
import { group, max, min, sum } from 'd3-array';
import {
  cellText,
  differenceEnds,
  isNumeric,
  paintColor,
  paintLetter,
  type BarPlot,
  type Figure,
  type GridPlot,
  type IntervalPlot,
  type LegendEntry,
  type Table,
} from '../figures/figure';
import { headingsOf } from '../figures/table';
import { markup, type Markup } from './markup';

const percentOf = (share: number): string => `${(share * 100).toFixed(2)}%`;

/** Null for the plots that the report gives as their table alone. */
export function plotHtml({ plot, title }: Figure): Markup | null {
  if (plot?.kind === 'grid') return gridHtml(plot, title);
  if (plot?.kind !== 'bars' && plot?.kind !== 'intervals') return null;
  return markup`<div class="rows">${plot.kind === 'bars' ? barRows(plot) : intervalRows(plot)}</div>${legendHtml(plot.legend, plot.kind === 'bars')}`;
}

export function tableHtml(table: Table, label: string): Markup {
  const kind = (column: number): Markup | false => isNumeric(table, column) && markup` class="n"`;
  const head = headingsOf(table).map((name, column) => markup`<th scope="col"${kind(column)}>${name}</th>`);
  const rows = table.rows.map(
    (row) => markup`<tr>${row.map((cell, column) => markup`<td${kind(column)}>${cellText(cell)}</td>`)}</tr>`,
  );
  return scrolling(label, markup`<table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`);
}

function scrolling(label: string, content: Markup): Markup {
  return markup`<div class="scroll" role="group" tabindex="0" aria-label="${label}">${content}</div>`;
}

function rowHtml(
  { label, text, part }: { label: string; text: string; part?: boolean },
  marks: Markup[],
): Markup {
  return markup`<div class="row${part && ' part'}"><span>${label}</span><span class="n">${text}</span><span class="track" aria-hidden="true">${marks}</span></div>`;
}

function barRows({ rows, end, legend }: BarPlot): Markup[] {
  const scale = end ?? (max(rows, (row) => sum(row.segments, ({ value }) => value)) || 1);
  return rows.map((row) => {
    let left = row.start ?? 0;
    const marks = row.segments.map(({ value, paint, title }) => {
      left += value;
      const place = `left:${percentOf((left - value) / scale)};width:${percentOf(value / scale)};background:${paintColor(paint)}`;
      return markup`<i class="bar" style="${place}" title="${title}" data-letter="${legend && value / scale > 0.04 && paintLetter(paint)}"></i>`;
    });
    return rowHtml(row, marks);
  });
}

function intervalRows(plot: IntervalPlot): Markup[] {
  const { rows, axis } = plot;
  const least = axis === 'score' ? 0 : (min(differenceEnds(plot)) ?? 0);
  const most = axis === 'score' ? 1 : (max(differenceEnds(plot)) ?? 0);
  const share = (value: number): number => (value - least) / (most - least || 1);
  const mark = (kind: string, value: number, rest = ''): Markup =>
    markup`<i class="${kind}" style="left:${percentOf(share(value))};${rest}"></i>`;
  return rows.map((row) => {
    if (!row.interval) return rowHtml(row, []);
    const { value, low, high } = row.interval;
    const color = `color:${paintColor(row.paint)}`;
    return rowHtml(row, [
      ...(axis === 'difference' ? [mark('zero', 0)] : []),
      mark('range', low, `width:${percentOf(share(high) - share(low))};${color}`),
      ...(row.from === undefined ? [] : [mark('dot ring', row.from, color)]),
      mark('dot', value, color),
    ]);
  });
}

function legendHtml(legend: readonly LegendEntry[] | undefined, lettered: boolean): Markup | undefined {
  const keys = legend?.map(
    ({ label, paint }) =>
      markup`<li><i style="background:${paintColor(paint)}" data-letter="${lettered && paintLetter(paint)}" aria-hidden="true"></i>${label}</li>`,
  );
  return keys && markup`<ul class="legend">${keys}</ul>`;
}

function gridHtml({ rows, columns, marks, outlines }: GridPlot, label: string): Markup {
  const placed = group(
    marks,
    ({ row }) => row,
    ({ column }) => column,
  );
  const body = rows.map((heading, row) => {
    const cells = columns.map((_name, column) => {
      const [mark] = placed.get(row)?.get(column) ?? [];
      if (!mark) return markup`<td></td>`;
      return markup`<td class="${mark.outline}" style="--shade:${percentOf(0.07 + 0.45 * mark.value)}">${mark.text}${mark.detail && markup`<small>${mark.detail}</small>`}</td>`;
    });
    return markup`<tr><th scope="row">${heading.label}${heading.note && markup`<small>${heading.note}</small>`}</th>${cells}</tr>`;
  });
  const head = columns.map((name) => markup`<th scope="col">${name}</th>`);
  const key =
    outlines &&
    marks.some(({ outline }) => outline) &&
    markup`<p class="note">Solid outline: ${outlines.top}. Dashed: ${outlines.tied}.</p>`;
  return markup`${scrolling(label, markup`<table class="grid"><thead><tr><td></td>${head}</tr></thead><tbody>${body}</tbody></table>`)}${key}`;
}
