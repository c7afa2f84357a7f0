import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';

/** On a closed box each of these, and any letter, picks another option at once. */
const PICKING_KEYS = /^(Arrow\w+|Home|End|PageUp|PageDown|\S)$/u;

/** An open list keeps its keys to itself, so only those on the closed box get here. */
function refusePicking(event: KeyboardEvent): void {
  const isCommand = event.altKey || event.ctrlKey || event.metaKey;
  const opens = event.altKey && ['ArrowDown', 'ArrowUp'].includes(event.key);
  if (PICKING_KEYS.test(event.key) && !opens && !(isCommand && event.key.length === 1))
    event.preventDefault();
}

/** A select whose every change is saved. Its value changes only in the open list, which Space or a click opens. */
export function SavingSelect(props: Omit<ComponentProps<'select'>, 'onKeyDown'>): ReactNode {
  return <select {...props} onKeyDown={refusePicking} />;
}
