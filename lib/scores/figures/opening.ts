import { runsHref } from '@/lib/review/run-filter';
import type { RunSet } from '../run-set';
import type { Opening } from './figure';

/** The one way in which a figure links to runs. */
export function opening({ filter, runs }: RunSet): Opening {
  return { href: runsHref(filter), runs: runs.length };
}
