// Who ended the run, as the runner and the harness recorded it.
import { endingOfTerminalReason } from '@/lib/import/claude-code/result';
import { endingCitation, failedPhase, harnessExit } from '../errors/exit';
import { exceptionLines, harnessLines, isAgentsWork } from '../errors/logs';
import { lastMatch } from '../text/log';
import type { Citation } from '../text/passage';
import { perRun, type RunView } from '../view';
import { finalMessage } from './final-message';
import { lastTurn, type Turn } from './last-turn';
import { stopOf } from './stop-reason';

/**
 * - `model`: it finished; `limit`: a stated limit stopped it in mid-work
 * - `user`: a user or a hook stopped the run, or the user had the last word
 * - `format`: the harness gave up on replies that it could not parse
 * - `loop-guard`: the harness stopped a model that it took to be stuck
 * - `crash`: the harness's process, or the sandbox under it, failed
 * - `harness`: it exited as if all were done, though the model had not finished
 */
export type Ender = 'model' | 'limit' | 'user' | 'format' | 'loop-guard' | 'crash' | 'harness' | 'unknown';

export interface RunEnding {
  by: Ender;
  last: Turn | null;
  /** The record's own word for it, where it has one. */
  at: Citation | null;
}

/** Claude Code, Gemini CLI, OpenHands, SWE-agent, mini-SWE-agent, Pochi, LangGraph and the OpenAI Agents SDK. */
const LIMIT_REACHED =
  /error_max_(?:turns|budget)|\b(?:reached|exceeded) (?:the )?max(?:imum)?[ _](?:number of )?(?:session )?(?:turns|steps|iterations?|budget|rounds)|\bmax(?:imum)?[ _](?:number of )?(?:turns|steps|iterations|rounds)\b.{0,12}? (?:reached|exceeded)|\bexceeded USD budget|\bcost ?limit ?exceeded|LimitsExceeded|TimeExceeded|Recursion limit of \d+ reached/i;

/** Gemini CLI, Qwen Code and OpenHands. */
const LOOP_DETECTED =
  /^(?:stdout: )?(?:A potential )?loop (?:was )?detected|StuckInLoop|got stuck in a loop|\bstuck pattern detected/i;

const TERMINAL_REASON = /"terminal_reason": ?"(\w{1,40})"/;

/** The words of Terminal-Bench, mini-SWE-agent, SWE-agent and Claude Code for giving up on a model's format. */
const FORMAT_ENDINGS = ['fatal_llm_parse_error', 'RepeatedFormatError', 'exit_format', 'malformed_tool_use'];

/** Settings by which harnesses bound the number of replies. */
const STEP_SETTINGS = ['max_turns', 'max_steps', 'max_episodes', 'max_iterations', 'step_limit'];

const LAST_LINES = 10;
const LOG_END_LENGTH = 4000;

/** A harness's own word that it stopped at a limit on steps, cost or repeats. Its runner may see a crash, or a normal exit. */
export const limitLine = perRun((view): Citation | null => {
  const hasFailed = harnessExit(view) !== null || failedPhase(view) === 'agent';
  if (!hasFailed && (!view.lost || lastTurn(view)?.kind === 'closing')) return null;
  const logged = harnessLines(view, LAST_LINES).filter((line) => hasFailed || !isAgentsWork(view, line));
  const lines = [...logged, ...exceptionLines(view).slice(-LAST_LINES)];
  return lastMatch(lines, LIMIT_REACHED) ?? lastMatch(lines, LOOP_DETECTED);
});

/** Whether the record holds any work by the model: a reply or a call. */
export const agentWorked = perRun(({ steps }) =>
  steps.some(({ kind, status }) => kind === 'tool' || status !== 'error'),
);

/** Whether the agent brought its work to an end by itself, whatever happened to its process afterwards. */
export const agentFinished = perRun((view): boolean => {
  const last = lastTurn(view);
  if (last?.kind !== 'closing') return false;
  if (last.span.kind === 'tool' || finalMessage(view)?.span !== last.span) return true;
  const stopped = ['timeout', 'limit', 'exception', 'cancelled'].includes(view.run.ending.kind);
  return !stopped || stopOf(last.span) === 'done';
});

export const endingOf = perRun((view): RunEnding => {
  const by = enderOf(view);
  const isStated = ['limit', 'format', 'loop-guard', 'crash'].includes(by);
  return { by, last: lastTurn(view), at: isStated ? (limitLine(view) ?? endingCitation(view)) : null };
});

function enderOf(view: RunView): Ender {
  const { kind, name } = view.run.ending;
  if (FORMAT_ENDINGS.some((word) => name?.includes(word))) return 'format';
  if (agentFinished(view)) return 'model';
  const phase = failedPhase(view);
  if (phase !== null && phase !== 'agent' && phase !== 'verifier') return 'unknown';
  if (kind === 'cancelled' || loggedEnding(view) === 'cancelled') return 'user';
  if ([name, limitLine(view)?.quote.text].some((words) => LOOP_DETECTED.test(words ?? '')))
    return 'loop-guard';
  const isLimit = (kind === 'timeout' || kind === 'limit') && phase !== 'verifier';
  if (isLimit || limitLine(view) || usedEveryStep(view)) return 'limit';
  if (phase === 'agent' || harnessExit(view)) return 'crash';
  if (userSpokeLast(view)) return 'user';
  return kind === 'open' || lostItsEnd(view) ? 'unknown' : 'harness';
}

/** A runner that wraps Claude Code sees only its exit code, and keeps the stream as a log. */
function loggedEnding(view: RunView): string | undefined {
  const reason = view
    .artifacts('harness-log')
    .map(({ text }) => TERMINAL_REASON.exec(text.slice(-LOG_END_LENGTH))?.[1])
    .find(Boolean);
  return reason && endingOfTerminalReason(reason)?.kind;
}

/** Some harnesses leave their loop at the limit without a word. */
function usedEveryStep({ run, replies }: RunView): boolean {
  return replies.length > 0 && STEP_SETTINGS.some((key) => Number(run.environment[key]) === replies.length);
}

export function userSpokeLast(view: RunView): boolean {
  const last = view.steps.at(-1);
  return !!last && view.run.spans.slice(view.position(last)).some(({ kind }) => kind === 'user');
}

/** Whether the importer found the trace to stop short of the run's end. */
export function lostItsEnd({ run }: RunView): boolean {
  return run.warnings.some((warning) => warning.includes('cut off'));
}

/** Whether the runner saw the harness exit normally. A bare session that stops on a call may simply still be open. */
export function exitWasSeen({ run, phases }: RunView): boolean {
  return run.ending.kind === 'finished' || phases.agent?.status === 'ok';
}
