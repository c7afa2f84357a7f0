// Early versions of OpenInference's BeeAI instrumentation write a span for each event of the framework: one call is
// `backend.openai.chat.start-3`, `….success-3` and `….finish-3`. All are written, and so end, when the run does.
// Source: https://github.com/Arize-ai/openinference, openinference-instrumentation-beeai 0.1.6, middleware.py
import { usageOf } from '../../usage';
import { asString } from '../../values';
import { mergeReadings, type RawSpan } from '../raw-span';

const ROOT = 'beeai-framework-main';
const EVENT = /^((agent|backend|tool)\.[\w.-]{1,200})\.(\w{1,40})-\d+$/;
const ITERATION = /^iteration-\d+$/;
const ARGUMENTS = 'tool.parameters';

/** One span for each call, from its `start` to its `success` or `error`. The spans are in the order of their starts. */
export function joinBeeAiEvents(spans: readonly RawSpan[]): readonly RawSpan[] {
  if (!spans.some(({ name }) => name === ROOT)) return spans;
  const joined: RawSpan[] = [];
  const open = new Map<string, RawSpan[]>();
  const callOf = new Map<string | null, string>();
  for (const span of spans) {
    const [, path = '', source, event] = EVENT.exec(span.name) ?? [];
    const calls = open.get(path) ?? [];
    if (source === undefined) joined.push(ITERATION.test(span.name) ? instant(span) : asWrapper(span));
    else if (source !== 'agent' && event === 'start') {
      const call = opened(span, path, source === 'tool');
      open.set(path, calls.concat(call));
      joined.push(call);
    } else if (source !== 'agent' && (event === 'success' || event === 'error') && calls.length > 0) {
      // A stream that the agent cut short has no closing event, so the latest call is the one that is still running.
      const same = calls.findLastIndex(
        ({ attributes }) => attributes[ARGUMENTS] === span.attributes[ARGUMENTS],
      );
      const [call] = calls.splice(same, 1);
      if (call) callOf.set(span.id, close(call, span, event === 'error').id);
    } else joined.push(instant(span));
  }
  return joined.map((span) => ({ ...span, parentId: callOf.get(span.parentId) ?? span.parentId }));
}

function instant(span: RawSpan): RawSpan {
  return { ...span, endedAt: span.startedAt, stated: { ...span.stated, kind: 'other' } };
}

/** A tool that is run by itself is the root, and its events as well. */
function asWrapper(span: RawSpan): RawSpan {
  const isTool = span.name === ROOT && span.attributes['openinference.span.kind'] === 'TOOL';
  return isTool ? { ...span, stated: { ...span.stated, kind: 'other' } } : span;
}

function opened(span: RawSpan, path: string, isTool: boolean): RawSpan {
  const tool = { toolName: path.split('.').at(-1), input: span.attributes[ARGUMENTS] };
  const stated = mergeReadings([span.stated, isTool ? tool : {}, { status: 'unknown' }]);
  return { ...span, name: path, endedAt: null, stated };
}

function close(call: RawSpan, event: RawSpan, failed: boolean): RawSpan {
  // Langfuse estimates the input from the first event. The last has the provider's own count.
  const [first, last] = [call.stated?.usage, event.stated?.usage];
  const usage = last?.input ? last : usageOf({ ...first, output: last?.output });
  call.stated = mergeReadings([{ usage, status: failed ? 'error' : 'ok' }, call.stated, event.stated]);
  call.attributes = { ...event.attributes, ...call.attributes };
  call.endedAt = event.startedAt;
  call.failed ||= failed;
  call.statusMessage ??= event.statusMessage ?? asString(event.attributes['exception.message']);
  return call;
}
