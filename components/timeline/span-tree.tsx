import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import { useRun } from '@/components/run/run-context';
import { useShortcuts } from '@/components/ui/shortcuts';
import { rowAtOrBefore } from './rows';
import { ROW_HEIGHT, SpanRow } from './span-row';
import type { Rows } from './use-rows';
import type { View } from './use-view';

const PAGE_ROWS = 20;

/** Draws only the rows in view, so its cost does not grow with the run. */
export function SpanTree({ rows, view }: { rows: Rows; view: View }): ReactNode {
  const { visit } = useRun();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    initialRect: { width: 0, height: 600 },
  });
  const items = virtualizer.getVirtualItems();
  const onKeyDown = useTreeKeys(rows, scroller);
  useWheelZoom(scroller, view);

  const position = rowAtOrBefore(rows.rows, rows.selected);
  const reveal = useEffectEvent(() => {
    const box = scroller.current;
    if (!box || position === -1) return;
    const offset = position * ROW_HEIGHT - box.scrollTop;
    const near = offset > -2 * ROW_HEIGHT && offset < box.clientHeight + ROW_HEIGHT;
    // After a jump the row stands near the top, since the page's fold often hides the bottom.
    if (near && visit > 0) virtualizer.scrollToIndex(position, { align: 'auto' });
    else virtualizer.scrollToOffset(Math.max(0, position - 2) * ROW_HEIGHT);
  });
  useEffect(() => reveal(), [rows.selected, rows.matches, rows.showPlumbing, visit]);

  const drawn = items.some(({ index }) => rows.rows[index] === rows.selected);
  return (
    <div
      ref={scroller}
      role="tree"
      aria-label="Spans"
      aria-activedescendant={drawn ? `span-row-${rows.selected}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="max-h-[max(16rem,100dvh-17rem)] [scrollbar-width:thin] [scrollbar-gutter:stable] overflow-x-hidden overflow-y-auto -outline-offset-2"
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => (
          <SpanRow
            key={rows.rows[index]}
            index={rows.rows[index] ?? -1}
            top={start}
            rows={rows}
            view={view}
          />
        ))}
      </div>
    </div>
  );
}

/** The keys of the WAI-ARIA tree pattern, and j and k from anywhere on the page. */
function useTreeKeys(
  { rows, selected, collapsed, toggle, folds }: Rows,
  scroller: RefObject<HTMLElement | null>,
): (event: KeyboardEvent) => void {
  const { tree, select } = useRun();
  const go = (index: number | undefined): void => {
    const span = tree.nodes[index ?? -1]?.span;
    if (span) select({ type: 'span', id: span.id });
    scroller.current?.scrollIntoView({ block: 'nearest' });
  };
  const move = (by: number): void => {
    const at = rowAtOrBefore(rows, selected);
    const from = by < 0 && rows[at] !== selected ? at + 1 : at;
    go(rows[Math.max(0, Math.min(rows.length - 1, from + by))]);
  };
  useShortcuts('Timeline', [
    { keys: 'j', label: 'Next span', run: () => move(1), repeats: true },
    { keys: 'k', label: 'Previous span', run: () => move(-1), repeats: true },
  ]);

  const node = tree.nodes[selected];
  const actions: Record<string, () => void> = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    PageDown: () => move(PAGE_ROWS),
    PageUp: () => move(-PAGE_ROWS),
    Home: () => go(rows[0]),
    End: () => go(rows.at(-1)),
    Enter: () => go(selected),
    ArrowRight: () => folds(selected) && (collapsed.has(selected) ? toggle(selected) : move(1)),
    ArrowLeft: () => (folds(selected) && !collapsed.has(selected) ? toggle(selected) : go(node?.parent)),
  };
  return (event) => {
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
}

/** Wheel pixels that double the magnification. */
const PIXELS_TO_DOUBLE = 200;

/** Ctrl and the wheel, or a pinch, zooms; a sideways scroll pans. React's wheel handlers are passive, so cannot stop the browser's own zoom. */
function useWheelZoom(scroller: RefObject<HTMLElement | null>, view: View): void {
  const onWheel = useEffectEvent((event: WheelEvent) => {
    const track = scroller.current?.querySelector('[data-track]')?.getBoundingClientRect();
    if (!track) return;
    if (event.ctrlKey || event.metaKey) {
      const anchor = (event.clientX - track.left) / track.width;
      view.zoomBy(2 ** (-event.deltaY / PIXELS_TO_DOUBLE), anchor < 0 ? undefined : Math.min(1, anchor));
    } else if (view.zoomed && Math.abs(event.deltaX) > Math.abs(event.deltaY))
      view.panBy(event.deltaX / track.width);
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const box = scroller.current;
    const listener = (event: WheelEvent): void => onWheel(event);
    box?.addEventListener('wheel', listener, { passive: false });
    return () => box?.removeEventListener('wheel', listener);
  }, [scroller]);
}
