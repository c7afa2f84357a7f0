import type { Span } from '@/lib/trace/span';
import { artifactPassage, cite, findText, spanPassage, type Citation, type Passage } from '../text/passage';
import { perRun, type RunView } from '../view';

/** Searches stop here, so that a pasted data set does not make each of them slow. */
const SEARCHED_LENGTH = 100_000;
const OPENING_LENGTH = 60;

/** The tags in which the harnesses of SWE-bench and its kin set the task apart from their standing orders. */
const WRAPPED_TASK =
  /<(pr_description|issue(?:_description)?|problem_statement|task(?:_description)?|user_query)>/;

/** How a system prompt starts, and Codex's description of its sandbox. */
const PREAMBLES = ['You are ', '<environment_context>'];

/** Some converters record the system prompt as the user's first message, and the task as the next. */
const laterRequest = perRun(({ run, steps: [firstStep], position }): Span | undefined => {
  const opening = run.spans
    .slice(0, firstStep && position(firstStep))
    .filter(({ kind, input }) => kind === 'user' && input);
  const [first, ...rest] = opening;
  if (!first?.input || first.input !== run.taskText || WRAPPED_TASK.test(first.input)) return undefined;
  const wrapped = rest.findLast(({ input }) => WRAPPED_TASK.test(input ?? ''));
  const isPreamble = PREAMBLES.some((start) => first.input?.startsWith(start));
  return wrapped ?? (isPreamble ? rest.at(-1) : undefined);
});

/** The task's own file and the first request. */
const taskPassages = perRun((view): Passage[] => {
  const requests = view.run.spans.filter(({ kind, input }) => kind === 'user' && input);
  const opening = view.run.taskText?.trim().slice(0, OPENING_LENGTH) ?? '';
  // Some harnesses first describe the sandbox in a message of the user's.
  const request = laterRequest(view) ?? requests.find(({ input }) => input?.includes(opening)) ?? requests[0];
  const files = view.artifacts('task-text').map(artifactPassage);
  return request ? [spanPassage(request, 'input'), ...files] : files;
});

const wholeRequest = perRun((view): string | undefined =>
  (laterRequest(view)?.input ?? view.run.taskText ?? taskPassages(view).at(-1)?.text)?.slice(
    0,
    SEARCHED_LENGTH,
  ),
);

/** Whether the harness sets the task apart as an issue or a pull request. */
export const isSetAsIssue = perRun((view): boolean => {
  const tag = WRAPPED_TASK.exec(wholeRequest(view) ?? '')?.[1];
  return tag !== undefined && (tag.startsWith('issue') || tag === 'pr_description');
});

/** What the task's owner wrote, without what the harness put around it. Null where the record does not hold it. */
export const taskText = perRun((view): string | null => {
  const text = wholeRequest(view);
  if (text === undefined) return null;
  const tag = WRAPPED_TASK.exec(text);
  const end = tag ? text.indexOf(`</${tag[1]}>`, tag.index) : -1;
  return tag && end !== -1 ? text.slice(tag.index + tag[0].length, end) : text;
});

/** All that the agent was asked, the harness's additions included, or null where the record does not hold it. */
export const taskWords = perRun((view): string | null => {
  const texts = [view.run.taskText, ...taskPassages(view).map(({ text }) => text)].filter(
    (text) => text !== null,
  );
  return texts.length === 0
    ? null
    : [...new Set(texts)].map((text) => text.slice(0, SEARCHED_LENGTH)).join('\n');
});

export function taskStates(view: RunView, text: string): boolean {
  return taskWords(view)?.includes(text) ?? false;
}

/** Where the task's words can be quoted. Without a trace, the runner's records may still echo them. */
const quotable = perRun((view): Passage[] => [
  ...taskPassages(view),
  ...view.commands.map((span) => spanPassage(span, 'input')),
  ...[...view.artifacts('runner-log'), ...view.artifacts('result')].map(artifactPassage),
]);

/** The line of the task that holds this text. */
export function citeTask(view: RunView, text: string): Citation | null {
  return taskStates(view, text) ? findText(quotable(view), text) : null;
}

/** Just this stretch of the task. */
export function citeTaskStretch(view: RunView, text: string): Citation | null {
  for (const passage of quotable(view)) {
    const at = passage.text.indexOf(text);
    if (at !== -1) return cite(passage, at, at + text.length);
  }
  return null;
}

const INSTALL_REQUEST =
  /\b(?:install|set up) (?:the |latest ){0,2}([\w-]+)|\b(?:build|compile) ([\w-]+) (?:\S+ )?from source/gi;

/** Programs that come with a toolchain of another name. */
const TOOLCHAINS = new Map([
  ['cargo', 'rust'],
  ['npm', 'node'],
  ['npx', 'node'],
  ['python3', 'python'],
]);

const toInstall = perRun(
  (view) =>
    new Set(
      Array.from((taskWords(view) ?? '').matchAll(INSTALL_REQUEST), ([, one, other]) =>
        (one ?? other)?.toLowerCase(),
      ),
    ),
);

/** Whether providing this program is part of the task. */
export function asksToInstall(view: RunView, program: string): boolean {
  return toInstall(view).has(program) || toInstall(view).has(TOOLCHAINS.get(program) ?? program);
}
