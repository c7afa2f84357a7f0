import type { Problem } from '@/lib/import/importer';
import type { Run } from '@/lib/trace/run';
import { errorMessage } from '@/lib/words/errors';
import { printable } from './terminal';

export function printProblem({ path, message }: Problem): void {
  console.error(`${printable(path)}: ${printable(message)}`);
}

/** Marked, so that it is not taken for a refusal. */
export function printNotice({ path, message }: Problem): void {
  console.error(`Notice: ${printable(path)}: ${printable(message)}`);
}

/** For the engine's `onError`. */
export function printUndiagnosed(error: unknown, { source }: Run): void {
  printNotice({ path: source.path, message: `It could not be diagnosed: ${errorMessage(error)}` });
}
