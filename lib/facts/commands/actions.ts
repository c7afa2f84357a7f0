import { tryParseJson } from '@/lib/import/json';
import { isObject, type JsonObject } from '@/lib/import/values';
import { jsonField } from '@/lib/trace/quote';
import type { Span } from '@/lib/trace/span';
import { flattenTree } from '@/lib/trace/tree';
import { readPatch } from '../files/patch';
import { phrase } from '../text/log';
import { cite, spanPassage, stringPassages, type Citation, type Passage } from '../text/passage';
import { perRun, type RunView } from '../view';
import { complaintOf, exitStatusOf, failureOf, failureOnScreen } from './call-failure';
import { executes, fileChanges, filesPrinted, onlyLooks, type FileChange } from './effects';
import { screenReader, type Printed } from './screen';
import { parseShell, resolvePath, type ShellStep } from './shell';
import { COMMAND_KEYS, kindOf, pathArgument, type ActionKind } from './tool-kind';

/** A tool call, read the same way whichever harness made it. */
export interface Action {
  span: Span;
  /** Its place among the run's actions. */
  index: number;
  /** Its place among the run's spans. */
  position: number;
  /** Its number on the run's page. */
  row(): number;
  kind: ActionKind;
  args: JsonObject;
  /** The command line or the program that it runs. */
  command: Passage | null;
  shell: ShellStep[];
  /** Files whose content it shows. */
  reads: string[];
  writes: string[];
  /** Files and folders that it removes or moves away. */
  deletes: string[];
  /** What its command line does to files, in order. Places are in `command`. */
  changes: FileChange[];
  /** What it printed: its result, or its part of a terminal's screen. */
  printed: Printed;
  /** As recorded, or as the result states it. */
  exitCode: number | null;
  /** Whether it is known to change nothing. */
  looksOnly: boolean;
  /** Whether it runs a program, and so can try out earlier work. */
  runs: boolean;
  /** The line that says why it failed. */
  failure: Citation | null;
}

const FOLDER_KEYS = ['cwd', 'workdir', 'working_directory', 'directory'];

export const actionsOf = perRun((view): Action[] =>
  view.calls.map((span, index) => readAction(view, span, index)),
);

/** Each agent's actions, in step order. */
export const actionsByAgent = perRun((view): Action[][] => {
  const byAgent = new Map<string, Action[]>();
  for (const action of actionsOf(view)) {
    const own = byAgent.get(action.span.agent) ?? [];
    byAgent.set(action.span.agent, own);
    own.push(action);
  }
  return [...byAgent.values()];
});

/** By span id, its place on the run’s page, from 0. */
export const rowsOf = perRun(({ run }) => flattenTree(run.spans).indexOf);

function readAction(view: RunView, span: Span, index: number): Action {
  const parsed = span.input?.trimStart().startsWith('{') ? tryParseJson(span.input) : null;
  const args = isObject(parsed) ? parsed : null;
  const kind = kindOf(span, args);
  const command = kind === 'shell' || kind === 'code' ? commandOf(span, args) : null;
  const screen = command && args?.keystrokes ? screenReader(view)(span, command.text) : null;
  const folder =
    screen?.folder ?? FOLDER_KEYS.map((key) => args?.[key]).find((value) => typeof value === 'string');
  const shell = kind === 'shell' && command ? parseShell(command.text, folder) : [];
  const path = args ? pathArgument(args) : undefined;
  const looksOnly = ['read', 'lookup', 'plan'].includes(kind) || (shell.length > 0 && shell.every(onlyLooks));
  const reads = kind === 'read' && path ? [path] : shell.flatMap(filesPrinted);
  const changes = shell.flatMap(fileChanges);
  const patches = kind === 'write' && !path ? stringPassages(span, 'input') : [];
  const touched = [
    ...(kind === 'write' && path ? [{ path, how: 'edit' }] : changes),
    ...patches.flatMap((patch) => patchedFiles(patch)),
    ...shell.flatMap(({ program, stdin, folder }) =>
      program === 'apply_patch' && command && stdin
        ? patchedFiles(command, folder, stdin.start, stdin.end)
        : [],
    ),
  ];
  const printsFiles = reads.length > 0 || (kind === 'shell' && looksOnly);
  const output = spanPassage(span, 'output');
  return {
    span,
    index,
    position: view.position(span),
    row: () => (rowsOf(view).get(span.id) ?? 0) + 1,
    kind,
    args: args ?? {},
    command,
    shell,
    reads,
    writes: touched.filter(({ how }) => how !== 'delete').map(({ path }) => path),
    deletes: [
      ...touched.filter(({ how }) => how === 'delete').map(({ path }) => path),
      ...changes.flatMap(({ from, how }) => (how === 'move' && from ? [from] : [])),
    ],
    changes,
    printed: screen ?? { passage: output, start: 0, end: output.text.length },
    exitCode: exitStatusOf(span),
    looksOnly,
    runs: kind === 'code' || shell.some(executes),
    failure: screen
      ? failureOnScreen(screen, printsFiles, command?.text ?? '')
      : (failureOf(span, printsFiles) ?? (kind === 'shell' ? complaintOf(span) : null)),
  };
}

function commandOf(span: Span, args: JsonObject | null): Passage | null {
  if (!args) return span.input ? spanPassage(span, 'input') : null;
  for (const key of [...COMMAND_KEYS, 'code']) {
    const value = args[key];
    // As an argument list, a command is a shell and its options, and then the command line.
    const keys = Array.isArray(value) ? [key, value.length - 1] : [key];
    const text: unknown = Array.isArray(value) ? value.at(-1) : value;
    if (typeof text === 'string')
      return { text, spanId: span.id, field: jsonField('input', keys), artifact: null };
  }
  return null;
}

function patchedFiles(
  patch: Passage,
  folder = '',
  from?: number,
  to?: number,
): Pick<FileChange, 'path' | 'how'>[] {
  return readPatch(patch, from, to).map(({ path, kind }) => ({
    path: resolvePath(folder, path),
    how: kind === 'delete' ? 'delete' : 'edit',
  }));
}

/** The part of a call that best says what it was: its command, its file, or its first text. */
export function citeCall({ span, command, args }: Action): Citation | null {
  if (command) return cite(command);
  const strings = stringPassages(span, 'input');
  const path = pathArgument(args);
  return cite(strings.find(({ text }) => text === path) ?? strings[0] ?? spanPassage(span, 'output'));
}

/** The same for two calls that ask for the same thing. */
export function callKey({ span, command }: Action): string {
  return `${span.name}\n${command?.text ?? span.input}`;
}

/** One simple command of the call, or text that it holds, as typed. */
export function citePart(
  { command }: Action,
  { start, end }: { start: number; end: number },
): Citation | null {
  return command && cite(command, start, end);
}

/** The call as a sentence names it: its command, or its tool and what that was given. */
export function nameCall(action: Action): string {
  const asked = citeCall(action);
  const { name } = action.span;
  if (!asked || asked.quote.field === 'output') return name;
  return action.command ? phrase(asked, 80) : `${name} on ${phrase(asked, 60)}`;
}

/** The calls that did or tried something, without to-do lists and the call that ends the run. */
export const attemptsOf = perRun((view): Action[] =>
  actionsOf(view).filter(({ kind }) => kind !== 'plan' && kind !== 'final'),
);
