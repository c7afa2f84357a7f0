// How a list of runs is named to the actions on it: the key of its newest run, and a checksum of them all.
import { z } from 'zod';
import { runFilterSchema } from './run-filter';

export const selectedRunsSchema = runFilterSchema.extend({
  selection: z
    .string()
    .regex(/^\d{1,10}-\d{1,16}$/, 'expected the selection that a list of runs gave')
    .optional()
    .describe(
      'As a list of runs gave it. Takes just those runs, or answers 409 where that list has changed.',
    ),
});

export type SelectedRuns = z.output<typeof selectedRunsSchema>;

const LARGEST_KEY = 2 ** 31 - 1;

export const formatSelection = (lastKey: number, checksum: number): string => `${lastKey}-${checksum}`;

export const lastKeyOf = (selection: string): number => Math.min(parseInt(selection), LARGEST_KEY);
