import type { ReactNode } from 'react';
import { paintColor, paintLetter, type GridPlot, type Plot } from '@/lib/scores/figures/figure';
import { formatPercent } from '@/lib/words/figures';
import { gridLayout } from './grid-layout';
import { shade } from './grid-plot';
import { SERIES } from './point-plots';
import { INK, STRONG_LINE, SURFACE } from './text';

type Key = [label: string, swatch: ReactNode];

const BOX = { x: 5, y: 1, width: 14, height: 14, rx: 3 };

export function Legend({ plot, width }: { plot: Plot; width: number }): ReactNode {
  const keys = keysOf(plot, width);
  if (keys.length === 0) return null;
  return (
    <ul aria-label="Legend" className="mt-2 flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted">
      {keys.map(([label, swatch]) => (
        <li key={label} className="flex min-w-0 items-center gap-0.5 wrap-anywhere">
          <svg aria-hidden width={24} height={16} className="shrink-0">
            {swatch}
          </svg>
          <span>{label}</span>
        </li>
      ))}
    </ul>
  );
}

function keysOf(plot: Plot, width: number): Key[] {
  switch (plot.kind) {
    case 'grid':
      return gridKeys(plot, width);
    case 'lines':
      return plot.series.map(({ label }, index) => [
        label,
        <line
          key="line"
          x1={0}
          x2={22}
          y1={8}
          y2={8}
          strokeWidth={2}
          stroke={SERIES[index]?.color}
          strokeDasharray={SERIES[index]?.dash}
        />,
      ]);
    case 'scatter':
      return [];
    default:
      return (plot.legend ?? []).map(({ label, paint }) => [
        label,
        <g key="box">
          <rect {...BOX} fill={paintColor(paint)} />
          <text
            x={12}
            y={8}
            textAnchor="middle"
            dominantBaseline="central"
            fontSize={10}
            fontWeight={600}
            fill={SURFACE}
          >
            {plot.kind === 'bars' && paintLetter(paint)}
          </text>
        </g>,
      ]);
  }
}

function gridKeys(plot: GridPlot, width: number): Key[] {
  const { detail } = gridLayout(plot, width);
  const shades = (detail === 'interval' ? [] : [0, 0.5, 1]).map((value): Key => [
    formatPercent(value),
    <rect key="box" {...BOX} fill={paintColor('accent')} fillOpacity={shade(value, detail !== 'none')} />,
  ]);
  const named = (outline: 'top' | 'tied'): string | undefined =>
    plot.marks.some((mark) => mark.outline === outline) ? plot.outlines?.[outline] : undefined;
  const [top, tied] = [named('top'), named('tied')];
  const outlines: (Key | false)[] = [
    top !== undefined && [top, <rect key="box" {...BOX} fill="none" stroke={INK} strokeWidth={2} />],
    tied !== undefined && [
      tied,
      detail === 'none' ? (
        <circle key="dot" cx={16} cy={8} r={1.5} fill={INK} />
      ) : (
        <rect key="box" {...BOX} fill="none" stroke={INK} strokeDasharray="3 2" />
      ),
    ],
    plot.marks.length < plot.rows.length * plot.columns.length && [
      'Not run',
      <rect key="box" {...BOX} fill="none" stroke={STRONG_LINE} />,
    ],
  ];
  return [...shades, ...outlines.filter((key) => key !== false)];
}
