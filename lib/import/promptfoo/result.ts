// One of promptfoo's results: the rendered prompt, the provider's response, and a test for each assertion.
import { readContent } from '../content';
import { addVerifier, fieldArtifact } from '../grading';
import type { RunDraft } from '../importer';
import { asText } from '../json';
import { addMessage, isMessage, toolCallsOf } from '../messages/read';
import { addPrompt, figuresIn, messagesIn, otherColumns, without } from '../rows';
import { reportedUsage, totalsOf } from '../stated-usage';
import { addTests, type TestResult } from '../test-reports/test-result';
import { Transcript } from '../transcript';
import {
  asArray,
  asId,
  asNumber,
  asObject,
  asObjects,
  asString,
  at,
  isObject,
  type JsonObject,
} from '../values';

/** `failureReason` where the provider, or the grading itself, threw. */
const ERROR = 2;

export function readResult(result: JsonObject, file: string): RunDraft {
  const response = asObject(result.response);
  const grading = asObject(result.gradingResult);
  // A failed assertion fills `error` too, and early versions have no `failureReason`.
  const isErrored =
    result.failureReason === undefined
      ? Boolean(response.error || (result.error && !result.response))
      : result.failureReason === ERROR;
  const error = isErrored ? asText(result.error ?? response.error) : null;
  const metadata = { ...asObject(result.metadata), ...asObject(response.metadata) };
  const transcript = new Transcript({ file });
  const taskText = addConversation(transcript, result, metadata);
  const tests = testsOf(grading);
  if (tests.length > 0) addTests(addVerifier(transcript).below, tests);

  const score = isErrored ? null : asNumber(result.score);
  const parts = figuresIn(without(asObject(result.namedScores), ['pass', 'score']));
  const pass = isErrored ? null : Number(result.success);
  const usage = asObject(response.tokenUsage);
  const { id, label } = asObject(result.provider);
  return {
    // promptfoo's verdict follows each assertion and threshold, and its `score` is only their weighted mean.
    outcome: isErrored ? 'errored' : result.success ? 'passed' : 'failed',
    score: pass,
    scoreName: 'pass',
    scores: [{ name: 'pass', value: pass }, { name: 'score', value: score }, ...parts],
    ...totalsOf(
      reportedUsage({
        input: usage.prompt,
        // `cached` counts the replies that came from promptfoo's own cache.
        cached: at(usage, 'completionDetails', 'cacheReadInputTokens'),
        output: usage.completion,
        costUsd: result.cost ?? response.cost,
      }),
    ),
    model: asString(label) ?? asString(id) ?? asString(result.provider),
    taskText,
    ending: {
      kind: isErrored ? 'exception' : response.finishReason === 'length' ? 'limit' : 'finished',
      name: null,
    },
    spans: transcript.spans,
    artifacts: [
      ...fieldArtifact('error', 'exception', error),
      ...fieldArtifact('reason', 'verifier-output', isErrored ? null : (grading.reason ?? result.error)),
      ...otherColumns({ vars: result.vars, metadata: without(metadata, ['toolCalls', 'messages']) }),
    ],
  };
}

/** Gives the request. */
function addConversation(transcript: Transcript, result: JsonObject, metadata: JsonObject): string | null {
  const response = asObject(result.response);
  // Providers that hold a conversation of many turns, such as the simulated user, leave it here.
  const turns = asArray(metadata.messages).filter(isMessage);
  if (turns.length > 0) {
    const spans = turns.flatMap((turn, index) => addMessage(transcript, turn, index));
    return spans.find(({ kind }) => kind === 'user')?.input ?? null;
  }
  const prompt = messagesIn(response.prompt ?? at(result, 'prompt', 'raw'), 'user');
  const request = addPrompt(transcript, prompt);
  for (const call of asObjects(metadata.toolCalls)) addAgentCall(transcript, call);
  const error = asText(response.error);
  if (error !== null) transcript.llm({ index: prompt.length, error });
  else if (response.output !== undefined && response.output !== null) {
    const stopReason = asString(response.finishReason);
    const [, ...calls] = addMessage(transcript, replyOf(response.output), prompt.length, { stopReason });
    // The calls in a reply are what is graded. Nothing runs them.
    for (const call of calls) call.status = 'skipped';
  }
  return request;
}

/** A call that an agent made on the way to its reply, as the Claude Agent SDK's provider lists them. */
function addAgentCall(transcript: Transcript, call: JsonObject): void {
  transcript.call({
    index: null,
    id: asId(call.id),
    name: asString(call.name) ?? 'tool',
    input: asText(call.input),
    output: readContent(call.output).text,
    status: call.is_error === true ? 'error' : call.is_error === false && 'output' in call ? 'ok' : 'unknown',
  });
}

/** An output is text, parsed JSON, a list of tool calls, or a whole message that has text and calls. */
function replyOf(output: unknown): JsonObject {
  if (isObject(output) && toolCallsOf(output).length > 0) return { ...output, role: 'assistant' };
  const isCalls = asObjects(output).some((call) => isObject(call.function));
  return isCalls ? { role: 'assistant', tool_calls: output } : { role: 'assistant', content: asText(output) };
}

function testsOf(grading: JsonObject): TestResult[] {
  const components = asObjects(grading.componentResults);
  // Early versions give only the assertion that failed.
  const checks = components.length === 0 && isObject(grading.assertion) ? [grading] : components;
  return checks.map(({ pass, reason, assertion }) => ({
    name: asString(at(assertion, 'metric')) ?? asString(at(assertion, 'type')) ?? 'assertion',
    status: pass === true ? 'ok' : pass === false ? 'error' : 'unknown',
    input: asText(at(assertion, 'value')),
    ...(pass === false ? { failure: asString(reason) } : { output: asString(reason) }),
  }));
}
