import { findMode } from '@/lib/taxonomy/modes';
import { digest } from '@/lib/trace/digest';
import { withoutTags } from '@/lib/trace/marks';
import { unredactedPart } from '@/lib/trace/quote';
import { groupCause } from '../cause-group';
import { levelOf } from '../confidence';
import type { Attribution, Finding, SideReason, SpanReference } from '../diagnosis';
import { errorStatements, swapStatements } from '../grid/experiments';
import type { GridView } from '../grid/neighbours';
import { causeStatements, taskStatements } from '../grid/statements';
import { rankCandidates } from '../ranking/rank-candidates';
import { ENGINE_VERSION } from '../version';
import { withOutcome } from './outcome';
import { byPrecedence, type Explained } from './precedence';
import { ruledOut } from './ruled-out';
import { unexplained } from './unexplained';
import { link } from '../observe';

const MOST_CANDIDATES = 5;

export type Unsigned = Omit<Attribution, 'id' | 'engineVersion' | 'candidates'>;

/** The strongest explanation that a check offers. With none, the run is unexplained: nothing is guessed. */
export function attribute(view: GridView, findings: readonly Finding[]): Attribution {
  const [first, ...others] = byPrecedence(findings);
  const unsigned = first ? blame(view, first, others) : unexplained(view);
  const suspects =
    unsigned.side === 'undetermined' || view.steps.length === 0 ? [] : rankCandidates(view, findings);
  const candidates = references(view, [unsigned.root?.spanId ?? null, ...suspects]);
  const chain = unsigned.chain.map((each) => ({ ...each, quote: unredactedPart(each.quote) }));
  const quotes = chain.map(({ quote }) => quote.text);
  const id = digest([view.run.id, unsigned.side, unsigned.mode, unsigned.root?.spanId, quotes]);
  const isOpen = unsigned.side === 'model' || unsigned.side === 'undetermined';
  const grid = [...unsigned.grid, ...(isOpen ? [...swapStatements(view), ...errorStatements(view)] : [])];
  return { id, ...unsigned, candidates, chain, grid, engineVersion: ENGINE_VERSION };
}

function blame(view: GridView, finding: Explained, others: readonly Explained[]): Unsigned {
  const { check, side, mode, spanId, quote, message, explanation } = finding;
  const { basis, investigator, confidence, summary, repair = null, cause, group, grid } = explanation;
  const info = findMode(mode);
  const chain = explanation.chain ?? link('root', { spanId: quote.spanId ?? spanId, quote }, message);
  const contributing = contributors(view, finding, others);
  return {
    side,
    basis,
    mode,
    edge: info?.edge ?? null,
    agent: view.span(spanId)?.agent ?? null,
    check,
    ...(investigator !== undefined && { investigator }),
    confidence: Math.round(confidence * 100) / 100,
    root: references(view, [spanId])[0] ?? null,
    chain: withOutcome(view, finding, chain),
    summary,
    repair,
    nextStep: null,
    cause: group
      ? groupCause({ name: group, side })
      : {
          title: cause?.title ?? info?.name ?? mode,
          signature: digest([side, mode, withoutTags(cause?.signature ?? '')]),
        },
    contributing,
    ruledOut: ruledOut(view, [side, ...[...contributing, ...others].map((each) => each.side)]),
    grid:
      grid ?? (basis === 'recorded' ? causeStatements(view) : side === 'model' ? taskStatements(view) : []),
  };
}

/** One reason for each other side. A tentative explanation that lost is left out. */
function contributors(view: GridView, root: Explained, others: readonly Explained[]): SideReason[] {
  const { side, explanation } = root;
  const rivals = others.filter(
    (other) => levelOf(other.explanation.confidence) !== 'tentative' && !followsFrom(view, root, other),
  );
  return [
    ...rivals.map((rival) => ({ side: rival.side, why: rival.explanation.summary })),
    ...(explanation.contributing ?? []),
  ].filter(
    (each, index, all) => each.side !== side && all.findIndex((one) => one.side === each.side) === index,
  );
}

/** Once its harness or its sandbox has failed, the model's work comes out wrong through no fault of its own. */
function followsFrom(view: GridView, root: Explained, other: Explained): boolean {
  if (other.side !== 'model' || (root.side !== 'harness' && root.side !== 'environment')) return false;
  const [cause, effect] = [view.span(root.spanId), view.span(other.spanId)];
  return !cause || !effect || view.position(effect) >= view.position(cause);
}

function references(view: GridView, spanIds: readonly (string | null)[]): SpanReference[] {
  return [...new Set(spanIds)]
    .flatMap((id) => view.span(id) ?? [])
    .slice(0, MOST_CANDIDATES)
    .map(({ id, source }) => ({ spanId: id, sourceIndex: source.index }));
}
