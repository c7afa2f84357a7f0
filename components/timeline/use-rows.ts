import { useDeferredValue, useMemo, useState } from 'react';
import { useRun } from '@/components/run/run-context';
import { componentsOf } from '@/lib/diagnose/breakdown';
import { ancestorsOf, childrenOf } from '@/lib/trace/tree';
import { markFindings, type Marks } from './marks';
import { matchingRows, openRows, plumbingOf } from './rows';

export interface Rows {
  /** The indexes of the nodes on show. */
  rows: number[];
  /** Null where nothing narrows the rows. */
  matches: boolean[] | null;
  marks: Marks;
  /** The selected node's index, or -1. */
  selected: number;
  collapsed: ReadonlySet<number>;
  /** Whether a node has children that a toggle would show or hide. */
  folds: (index: number) => boolean;
  plumbingCount: number;
  showPlumbing: boolean;
  setShowPlumbing: (show: boolean) => void;
  toggle: (index: number) => void;
  toggleAll: () => void;
  query: string;
  setQuery: (query: string) => void;
  flaggedOnly: boolean;
  setFlaggedOnly: (only: boolean) => void;
}

/** Which rows the timeline shows, given what is collapsed and filtered. */
export function useRows(): Rows {
  const { tree, diagnosis, verdict, target, visit, component } = useRun();
  const [collapsed, setCollapsed] = useState<ReadonlySet<number>>(new Set());
  const [query, setQuery] = useState('');
  const [flaggedOnly, setFlaggedOnly] = useState(false);
  const marks = useMemo(() => markFindings(tree, diagnosis.findings), [tree, diagnosis.findings]);
  const selected = tree.indexOf.get(target?.rowId ?? '') ?? -1;

  const rootId = verdict?.rootSpanId;
  const plumbing = useMemo(
    () => plumbingOf(tree, (index) => marks.own[index] !== null || tree.nodes[index]?.span.id === rootId),
    [tree, marks, rootId],
  );
  const plumbingCount = useMemo(() => plumbing.filter(Boolean).length, [plumbing]);
  const [showPlumbing, setShowPlumbing] = useState(visit > 0 && plumbing[selected] === true);

  const [revealed, setRevealed] = useState(visit);
  if (revealed !== visit) {
    setRevealed(visit);
    if (plumbing[selected]) setShowPlumbing(true);
    const hiding = new Set(ancestorsOf(tree, selected).filter((index) => collapsed.has(index)));
    if (hiding.size > 0) setCollapsed(new Set([...collapsed].filter((index) => !hiding.has(index))));
  }

  const wanted = useDeferredValue(query.trim().toLowerCase());
  const matches = useMemo(() => {
    if (wanted === '' && !flaggedOnly && component === null) return null;
    const components = component === null ? null : componentsOf(tree);
    return tree.nodes.map(({ span }, index) => {
      if (components && components[index] !== component) return false;
      if (flaggedOnly && !marks.own[index] && span.status !== 'error' && span.id !== rootId) return false;
      return `${span.name} ${span.preview} ${span.agent}`.toLowerCase().includes(wanted);
    });
  }, [tree, marks, wanted, flaggedOnly, component, rootId]);
  const rows = useMemo(
    () =>
      matches
        ? matchingRows(tree, matches)
        : openRows(tree, collapsed).filter((index) => showPlumbing || !plumbing[index]),
    [tree, matches, collapsed, showPlumbing, plumbing],
  );

  const folds = (index: number): boolean =>
    index !== -1 &&
    matches === null &&
    childrenOf(tree, index).some((child) => showPlumbing || !plumbing[child]);
  const toggle = (index: number): void => {
    const next = new Set(collapsed);
    if (!next.delete(index)) next.add(index);
    setCollapsed(next);
  };
  const toggleAll = (): void =>
    setCollapsed(
      new Set(
        collapsed.size > 0 ? [] : tree.nodes.flatMap(({ end }, index) => (end > index + 1 ? index : [])),
      ),
    );
  return {
    rows,
    matches,
    marks,
    selected,
    collapsed,
    folds,
    plumbingCount,
    showPlumbing,
    setShowPlumbing,
    toggle,
    toggleAll,
    query,
    setQuery,
    flaggedOnly,
    setFlaggedOnly,
  };
}
