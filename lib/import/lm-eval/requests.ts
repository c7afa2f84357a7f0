// What lm-eval asked of the model for one document: to continue a text, or how likely each of some continuations is.
import type { Span } from '@/lib/trace/span';
import { asText } from '../json';
import { addPrompt, messagesIn, nested } from '../rows';
import { Transcript } from '../transcript';
import { asArray, asNumber, asObject, type JsonObject } from '../values';

/** A list, or from 0.4.3 an object with the keys `gen_args_0` or `arg_0` and so on. */
const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : Object.values(asObject(value)));

export function readRequests(row: JsonObject, file: string): { spans: Span[]; isGenerated: boolean } {
  const transcript = new Transcript({ file });
  const responses = asArray(nested(row.resps));
  const requests = listed(nested(row.arguments)).map((request, place) => {
    const [context, option] = listed(request);
    // With a chat template, the providers that are APIs are given a list of one JSON text.
    return { context: asText([context].flat()[0]), option, replies: asArray(responses[place]) };
  });
  const isGenerated = requests.every(({ option }) => typeof option !== 'string');
  const contexts = new Set(requests.map(({ context }) => context).filter(Boolean));
  if (isGenerated) {
    for (const { context, replies } of requests) {
      addPrompt(transcript, messagesIn(context, 'user'));
      for (const reply of replies) transcript.llm({ index: null, output: asText(reply) });
    }
  } else {
    // In a task such as Winogrande the choices are the contexts, and the continuation is the same.
    const isOneContext = contexts.size <= 1;
    for (const context of contexts) addPrompt(transcript, messagesIn(context, 'user'));
    const lines = requests.map(({ option, replies }, place) => {
      const likelihood = asNumber(asArray(replies[0])[0]) ?? 'unknown';
      return `${isOneContext ? 'Choice' : 'Prompt'} ${place}, log-likelihood ${likelihood}:${asText(option)}`;
    });
    transcript.llm({ index: null, name: 'log-likelihoods', output: lines.join('\n') });
  }
  if (requests.length === 0) transcript.llm({ index: null, output: asText(responses.flat(2)[0]) });
  return { spans: transcript.spans, isGenerated };
}
