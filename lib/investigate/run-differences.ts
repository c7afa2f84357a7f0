// What one run of a task did that another did not.
import { actionsOf, type Action } from '@/lib/facts/commands/actions';
import { resolvePath, sameResolved } from '@/lib/facts/commands/shell';
import { finalMessage } from '@/lib/facts/ending/final-message';
import { finalDiff } from '@/lib/facts/files/diff';
import { contentOf, filesOf } from '@/lib/facts/files/history';
import type { RunView } from '@/lib/facts/view';
import { plural } from '@/lib/words/figures';
import { cut } from './elastic';
import { clipLine, leadingLines } from './listing';
import type { Section } from './reply';
import { shownId } from './span-ids';

const LONGEST_ANSWER = 600;
const MOST_CALLS = 6;
const LONGEST_CALL = 260;
const LONGEST_LINES = 900;
const LONGEST_LINE = 200;
const LONGEST_PATH = 300;
/** Each file is compared with each of the other run's. */
const MOST_FILES = 200;

interface Compared {
  who: string;
  view: RunView;
}

/** The most telling first. */
export function differences(own: RunView, other: RunView): Section[] {
  const pair = [
    { who: 'the other run', view: other },
    { who: 'this run', view: own },
  ] as const;
  const calls = [...ownCalls(pair[0], own), ...ownCalls(pair[1], other)];
  const files = fileDifferences(...pair);
  // Two runs never explore alike, so files tell more than commands do.
  return [...pair.flatMap(lastWords), ...files.slice(0, 6), ...calls, ...files.slice(6)];
}

const spanText = (id: string): string => `span ${shownId(id)}`;

function lastWords({ who, view }: Compared): Section[] {
  const message = finalMessage(view);
  if (!message) return [];
  // An answer stands at the start or at the very end.
  const text = cut(message.passage.text.trim(), LONGEST_ANSWER, 0.5);
  return [{ heading: `${who} ended with (${spanText(message.span.id)})`, text }];
}

const callText = ({ command, span }: Action): string => (command?.text ?? span.input ?? '').trim();

/** The same whichever shell tool ran a command, and in whatever order a call names its arguments. */
function callKey(action: Action): string {
  const { command, span, args } = action;
  if (command) return command.text.replace(/\s+/g, ' ').trim();
  const named = Object.keys(args)
    .sort()
    .map((key) => [key, args[key]]);
  return JSON.stringify([span.name, named.length > 0 ? named : span.input]);
}

/** The tool, or each program with its subcommand. */
function meansOf({ shell, span }: Action): string[] {
  if (shell.length === 0) return [span.name];
  return shell.map(({ program, words: [first = ''] }) =>
    /^[a-z][a-z-]*$/.test(first) ? `${program} ${first}` : program,
  );
}

/** Those that may change something come first, and of these the ones by a means that the rival never used. */
function ownCalls({ who, view }: Compared, rival: RunView): Section[] {
  const known = new Set(actionsOf(rival).map(callKey));
  const used = new Set(actionsOf(rival).flatMap(meansOf));
  const unshared = actionsOf(view).filter((action) => {
    const key = callKey(action);
    const isNew =
      !known.has(key) && !['plan', 'write', 'final'].includes(action.kind) && callText(action) !== '';
    known.add(key);
    return isNew;
  });
  if (unshared.length === 0) return [];
  const worth = (action: Action): number =>
    4 * Number(!action.looksOnly) +
    2 * Number(action.failure === null) +
    Number(meansOf(action).some((means) => !used.has(means)));
  const shown = unshared
    .toSorted((a, b) => worth(b) - worth(a) || b.index - a.index)
    .slice(0, MOST_CALLS)
    .sort((a, b) => a.index - b.index);
  const some = shown.length < unshared.length ? `, of which ${shown.length} follow` : '';
  return [
    { heading: `only ${who} made ${plural(unshared.length, 'call')}${some}`, text: '' },
    ...shown.map((action) => ({
      heading: `${who}, ${spanText(action.span.id)} (${clipLine(action.span.name, 60)}${action.failure ? ', failed' : ''})`,
      text: cut(callText(action), LONGEST_CALL),
    })),
  ];
}

interface Work {
  path: string;
  resolved: string;
  /** The diff's added and removed lines with their signs, or the agent's lines that still stand. */
  lines: string[];
  /** Where to read them. */
  place: string;
}

function patchedFiles(view: RunView): Work[] {
  const place = `artifact ${cut(view.artifacts('diff').at(-1)?.path ?? '', LONGEST_PATH)}`;
  return (finalDiff(view) ?? []).slice(0, MOST_FILES).map(({ path, hunks }) => ({
    ...{ path, resolved: resolvePath('', path), place },
    lines: hunks.flat().flatMap(({ sign, text }) => (sign === ' ' || !text.trim() ? [] : sign + text)),
  }));
}

function writtenFiles(view: RunView): Work[] {
  return filesOf(view)
    .slice(-MOST_FILES)
    .reverse()
    .map((file) => ({
      ...{ path: file.path, resolved: file.resolved },
      place: `last written in ${spanText(file.last.action.span.id)}`,
      lines: contentOf(file).lines.flatMap(({ text }) => (text.trim() ? text : [])),
    }));
}

function fileDifferences(first: Compared, second: Compared): Section[] {
  const workOf = finalDiff(first.view) && finalDiff(second.view) ? patchedFiles : writtenFiles;
  const [firsts, seconds] = [workOf(first.view), workOf(second.view)];
  const among = (files: readonly Work[], { resolved }: Work): Work | undefined =>
    files.find((file) => sameResolved(file.resolved, resolved));
  const alike: Work[] = [];
  const changed = firsts.flatMap((file) => {
    const twin = among(seconds, file);
    if (!twin) return [];
    const sections = [...ownLines(first.who, file, twin), ...ownLines(second.who, twin, file)];
    if (sections.length === 0 && file.lines.length > 0) alike.push(file);
    return sections;
  });
  return [
    ...pathList(
      `files that only ${first.who} changed`,
      firsts.filter((file) => !among(seconds, file)),
    ),
    ...pathList(
      `files that only ${second.who} changed`,
      seconds.filter((file) => !among(firsts, file)),
    ),
    ...pathList('files in which both wrote the same lines, as far as the record shows', alike),
    ...changed,
  ];
}

function pathList(heading: string, files: readonly Work[]): Section[] {
  return listed(
    heading,
    files.map(({ path }) => clipLine(path, LONGEST_LINE)),
  );
}

function ownLines(who: string, { path, place, lines }: Work, twin: Work): Section[] {
  const theirs = new Set(twin.lines.map((line) => line.trimEnd()));
  const own = lines.filter((line) => !theirs.has(line.trimEnd())).map((line) => cut(line, LONGEST_LINE));
  return listed(`${clipLine(path)}: lines that only ${who} has, ${place}`, own);
}

function listed(heading: string, lines: readonly string[]): Section[] {
  const shown = leadingLines(lines, LONGEST_LINES);
  const some = shown.length < lines.length ? ` (the first ${shown.length} of ${lines.length})` : '';
  return lines.length > 0 ? [{ heading: heading + some, text: shown.join('\n') }] : [];
}
