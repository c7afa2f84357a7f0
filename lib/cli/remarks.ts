import type { Problem } from '@/lib/import/importer';
import { printable } from './terminal';

export function printProblem({ path, message }: Problem): void {
  console.error(`${printable(path)}: ${printable(message)}`);
}

/** Marked, so that it is not taken for a refusal. */
export function printNotice({ path, message }: Problem): void {
  console.error(`Notice: ${printable(path)}: ${printable(message)}`);
}
