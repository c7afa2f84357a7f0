// One gesture that the browser reports several times. The first report may have put something else under the
// pointer or the focus, such as the next case or a dialog, which the others would then decide unread.
import type { KeyboardEvent, MouseEvent, SyntheticEvent } from 'react';

function ignore(event: SyntheticEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Those after the first of a double or triple click. */
export function ignoreFurtherClicks(event: MouseEvent): void {
  if (event.detail > 1) ignore(event);
}

export function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && event.repeat) ignore(event);
}
