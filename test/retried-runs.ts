import type { Run } from '@/lib/trace/run';
import { aRun } from './run-builder';

const TRACEBACK =
  'Traceback (most recent call last):\n  File "/opt/quill/retry.py", line 4, in step\nKeyError: \'choices\'';

function attempt(task: string, at: number) {
  const names = { id: `${task}-${at}`, task, harness: 'quill', slot: { key: `night/${task}`, at } };
  return aRun({ ...names, startedAt: Date.UTC(2026, 2, 1, 3, at) })
    .user('Sort it.')
    .shell('ls', 'a.txt');
}

/** Attempt number `at` at a task, in which the harness crashed. Its id is `TASK-AT`. */
export function crashedAttempt(task: string, at: number): Run {
  const ending = { kind: 'exception', name: 'KeyError' } as const;
  return attempt(task, at).artifact('exception', TRACEBACK).errored({ ending });
}

export function passedAttempt(task: string, at: number): Run {
  return attempt(task, at).says('It is sorted.').passed();
}
