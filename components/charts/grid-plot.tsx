import type { ReactNode } from 'react';
import { Scatter, ScatterChart, XAxis, YAxis, type ScatterShapeProps } from 'recharts';
import { paintColor, type GridMark, type GridPlot } from '@/lib/scores/figures/figure';
import { gridLayout, type GridLayout } from './grid-layout';
import { MarkLink } from './mark-link';
import { fitText, textWidth, INK, LINE, MUTED } from './text';

/** A mark that holds text stays pale enough for it to be read, in both themes. */
export function shade(value: number, holdsText: boolean): number {
  return 0.07 + value * (holdsText ? 0.48 : 0.88);
}

export function Grid({ plot, width }: { plot: GridPlot; width: number }): ReactNode {
  const layout = gridLayout(plot, width);
  return (
    <ScatterChart
      width={layout.width}
      height={layout.height}
      margin={layout.margin}
      accessibilityLayer={false}
    >
      <XAxis type="number" dataKey="column" domain={[-0.5, plot.columns.length - 0.5]} hide />
      <YAxis type="number" dataKey="row" domain={[-0.5, plot.rows.length - 0.5]} reversed hide />
      <Labels plot={plot} layout={layout} />
      <EmptyCells plot={plot} layout={layout} />
      <Scatter
        data={plot.marks}
        isAnimationActive={false}
        shape={(point: ScatterShapeProps) => <Tile mark={point.payload as GridMark} layout={layout} />}
      />
    </ScatterChart>
  );
}

interface PartProps {
  plot: GridPlot;
  layout: GridLayout;
}

function boxOf(
  { margin, cell, detail }: GridLayout,
  row: number,
  column: number,
): Record<'x' | 'y' | 'width' | 'height' | 'rx', number> {
  const inset = detail === 'interval' ? 2 : 0.75;
  return {
    x: margin.left + column * cell.width + inset,
    y: margin.top + row * cell.height + inset,
    width: cell.width - 2 * inset,
    height: cell.height - 2 * inset,
    rx: inset * 2.5,
  };
}

function Tile({ mark, layout }: { mark: GridMark; layout: GridLayout }): ReactNode {
  const box = boxOf(layout, mark.row, mark.column);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const full = layout.detail === 'interval';
  // A star or a dagger makes the text longer than a narrow tile has room for.
  const fontSize = Math.min(full ? 13 : 10, (box.width - 6) / textWidth(mark.text, 1.1));
  const dotted = mark.outline === 'tied' && layout.detail === 'none';
  const outline = mark.outline &&
    !dotted && {
      stroke: INK,
      strokeWidth: mark.outline === 'top' ? 2 : 1,
      strokeDasharray: mark.outline === 'tied' ? '4 3' : undefined,
    };
  return (
    <MarkLink mark={mark}>
      <rect
        {...box}
        {...outline}
        fill={paintColor('accent')}
        fillOpacity={shade(mark.value, layout.detail !== 'none')}
      />
      {dotted && <circle cx={x} cy={y} r={1.25} fill={INK} />}
      {layout.detail !== 'none' && (
        <g fill={INK} textAnchor="middle" className="tabular-nums">
          <text
            x={x}
            y={full ? y - 7 : y}
            dominantBaseline="central"
            fontSize={fontSize}
            fontWeight={full ? 600 : 400}
          >
            {mark.text}
          </text>
          {full && (
            <text x={x} y={y + 9} dominantBaseline="central" fontSize={10}>
              {mark.detail}
            </text>
          )}
        </g>
      )}
    </MarkLink>
  );
}

function EmptyCells({ plot, layout }: PartProps): ReactNode {
  const filled = new Set(plot.marks.map(({ row, column }) => `${row} ${column}`));
  return plot.rows.flatMap((_row, row) =>
    plot.columns.map((_column, column) =>
      filled.has(`${row} ${column}`) ? null : (
        <rect key={`${row} ${column}`} {...boxOf(layout, row, column)} fill="none" stroke={LINE} />
      ),
    ),
  );
}

function Labels({ plot, layout }: PartProps): ReactNode {
  const { margin, cell, fontSize, labelWidth, headings, notes: hasNotes } = layout;
  return (
    <g fontSize={fontSize} fill={INK}>
      {plot.rows.map(({ label, note }, row) => (
        <g key={row} transform={`translate(0 ${margin.top + (row + 0.5) * cell.height})`}>
          <text dominantBaseline="central" fill={note && !hasNotes ? 'var(--color-warn)' : INK}>
            <title>{note ? `${label}: ${note}` : label}</title>
            {fitText(label, labelWidth, fontSize)}
          </text>
          {hasNotes && note && (
            <text x={margin.left - 10} textAnchor="end" dominantBaseline="central" fill="var(--color-warn)">
              {note}
            </text>
          )}
        </g>
      ))}
      {plot.columns.map((label, column) => (
        <g
          key={column}
          fill={MUTED}
          transform={`translate(${margin.left + (column + 0.5) * cell.width} ${margin.top - 6})`}
        >
          <title>{label}</title>
          {headings?.[column]?.map((line, index, lines) => (
            <text key={index} y={(index + 1 - lines.length) * 14} textAnchor="middle">
              {line}
            </text>
          )) ?? (
            <text transform="rotate(-45)" dominantBaseline="central">
              {fitText(label, layout.slantedWidth, fontSize)}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
