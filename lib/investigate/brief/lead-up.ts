import { ownLines } from '@/lib/facts/errors/logs';
import type { TestFailure } from '@/lib/facts/grade/test-failure';
import type { Line } from '@/lib/facts/text/log';
import { artifactPassage } from '@/lib/facts/text/passage';
import type { RunView } from '@/lib/facts/view';

const VERDICT = /^\W{0,4}(?:PASS|FAIL|SKIP|OK\b|ok\b|not ok\b)|^\s*[✓✔✗✘×]/;
const TROUBLE = /error|exception|fatal/i;
const MOST_LINES = 6;

/** A script prints its verdict after the test has run, so what went wrong in the test stands above that line. */
export function leadUp(view: RunView, { printed, message, headline: { quote } }: TestFailure): Line[] {
  const log = view.run.artifacts.find(({ path }) => path === quote.artifact);
  if (!log || printed.length > 0) return [];
  const start = log.text.lastIndexOf('\n', Math.min(quote.start, message[0]?.start ?? Infinity)) + 1;
  if (!VERDICT.test(log.text.slice(start, start + 20))) return [];
  const before = ownLines(view, [{ ...artifactPassage(log), text: log.text.slice(0, start) }]);
  const lines = before.slice(before.findLastIndex(({ text }) => VERDICT.test(text)) + 1).slice(-MOST_LINES);
  return lines.some(({ text }) => TROUBLE.test(text)) ? lines : [];
}
