import { sum } from 'd3-array';
import { z } from 'zod';
import { breakDown, describeComponent } from '@/lib/diagnose/breakdown';
import { budgetOf, writingOf } from '@/lib/facts/ending/budget';
import { gapsOf, type Gap } from '@/lib/facts/ending/gaps';
import { timeLimitOf } from '@/lib/facts/ending/time-limit';
import type { RunView } from '@/lib/facts/view';
import { outlineRun, type RunOutline } from '@/lib/trace/outline';
import { durationOf, isPhase, type Span } from '@/lib/trace/span';
import { flattenTree } from '@/lib/trace/tree';
import { formatCompact, formatCount, formatDuration, formatPercent, plural } from '@/lib/words/figures';
import { fixed } from '../elastic';
import { fitted, part } from '../part';
import { spanMark } from '../span-ids';
import { spanLabel } from '../span-text';
import { requireCase, runIdInput, tool } from '../tool';

const MOST_ROWS = 8;
/** A shorter pause is the harness's ordinary work between steps. */
const SHORTEST_GAP_MS = 5000;

export const timeSpent = tool({
  name: 'time_spent',
  description:
    'Where a run’s time went: phases, model, tools, the slowest steps and the gaps, against its limit.',
  input: z.object({ runId: runIdInput }),
  role: 'viewer',
  blindSafe: true,
  async run({ runId }, { casebook, room }) {
    const { view } = await requireCase(casebook, runId);
    const outline = outlineRun(view.run);
    const lists = {
      'In all': totals(view),
      'By component, while nothing else ran': components(outline),
      'The slowest steps': slowest(view, outline),
      'The longest gaps, in which no step is timed': gaps(view),
    };
    const data = fitted(
      Object.entries(lists).map(([heading, lines]) => part(heading, 1, lines.map(fixed))),
      room,
    );
    if (data.length === 0) return { note: 'The record of this run holds no times.' };
    const isUntimed = view.steps.length > 0 && !view.steps.some((span) => durationOf(span));
    return { data, ...(isUntimed && { note: 'The record does not say how long each step took.' }) };
  },
});

function totals(view: RunView): string[] {
  const { run, phases } = view;
  const [whole, limit, writing] = [durationOf(run), timeLimitOf(view), writingOf(view)];
  const used = phases.agent && durationOf(phases.agent);
  const waited = budgetOf(view)?.providerWaitMs;
  const stages = run.spans.filter((span) => isPhase(span.role) && durationOf(span) !== null);
  return [
    whole !== null && `the run: ${formatDuration(whole)}`,
    stages.length > 0 &&
      `phases: ${stages.map((span) => `${span.role} ${formatDuration(durationOf(span))}`).join(', ')}`,
    limit &&
      `the agent’s limit: ${formatDuration(limit)}${used ? `, of which it used ${formatPercent(used / limit)}` : ''}`,
    writing?.tokensPerSecond &&
      `the model wrote ${formatCompact(writing.tokens)} tokens, at a median of ${formatCount(writing.tokensPerSecond)} a second`,
    waited && `failed calls of the model: ${formatDuration(waited)}`,
  ].filter((line) => typeof line === 'string');
}

function components(outline: RunOutline): string[] {
  const rows = breakDown(outline, flattenTree(outline.spans), []).filter(({ durationMs }) => durationMs);
  const whole = sum(rows, ({ durationMs }) => durationMs);
  return rows
    .sort((a, b) => (b.durationMs ?? 0) - (a.durationMs ?? 0))
    .slice(0, MOST_ROWS)
    .map(({ key, durationMs, spans }) => {
      const count = spans > 0 ? `, ${plural(spans, 'span')}` : '';
      return `${describeComponent(key).name}: ${formatDuration(durationMs)} (${formatPercent((durationMs ?? 0) / whole)})${count}`;
    });
}

function slowest(view: RunView, { spans }: RunOutline): string[] {
  const previewOf = (position: number): string => spans[position]?.preview ?? '';
  return view.steps
    .filter((span) => durationOf(span))
    .sort((a, b) => (durationOf(b) ?? 0) - (durationOf(a) ?? 0))
    .slice(0, MOST_ROWS)
    .map((span) => {
      const tokens = span.usage?.output ? `, ${formatCompact(span.usage.output)} tokens` : '';
      const label = spanLabel({ ...span, endedAt: null });
      return `${spanMark(span.id)} ${label}, ${formatDuration(durationOf(span))}${tokens}: ${previewOf(view.position(span))}`;
    });
}

function gaps(view: RunView): string[] {
  const all = gapsOf(view);
  const long = all.filter(({ ms }) => ms >= SHORTEST_GAP_MS).sort((a, b) => b.ms - a.ms);
  const total = (some: Gap[]): string => formatDuration(sum(some, ({ ms }) => ms));
  const name = (span: Span | null): string | null => span && `${spanMark(span.id)} ${spanLabel(span)}`;
  if (sum(all, ({ ms }) => ms) < SHORTEST_GAP_MS) return [];
  return [
    `all gaps: ${total(all)}, of which before replies: ${total(all.filter(({ before }) => before?.kind === 'llm'))}`,
    ...long
      .slice(0, MOST_ROWS)
      .map(
        ({ ms, after, before }) =>
          `${formatDuration(ms)} between ${name(after) ?? 'the start'} and ${name(before) ?? 'the end'}`,
      ),
  ];
}
