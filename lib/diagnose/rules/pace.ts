import type { Pace } from './match';

const TURN_MS = 20;

export class OutOfTime extends Error {}

/** Lets the thread's other work run between stretches of a long search, and ends the search at `deadline`. */
export function paceUntil(deadline = Infinity): Pace {
  let lastTurn = Date.now();
  return async () => {
    if (Date.now() > deadline) throw new OutOfTime();
    if (Date.now() - lastTurn < TURN_MS) return;
    await new Promise((resolve) => setImmediate(resolve));
    lastTurn = Date.now();
  };
}
