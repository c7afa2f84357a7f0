// One judge on one run: it calls tools until it submits, or until its turns are over.
import { isDeepStrictEqual } from 'node:util';
import type { Ask, Turn } from './ask';
import type { Endpoint } from './config';
import { withNote, type CallResult, type Completion, type Message } from './conversation';
import type { Hearing } from './docket';
import { startedOver, tokensOf, type Exchange } from './history';
import { roomFor } from './room';
import { Rejected } from './send';
import { frameOf, refused, toolboxOf } from './toolbox';
import type { Ballot } from './vote';

export const MOST_TURNS = 12;

/** One to submit, and two to correct a refused submission. */
const CLOSING_TURNS = 3;

const MOST_CALLS_A_TURN = 5;
const MOST_NUDGES = 2;
const MOST_SAME_SUBMISSIONS = 3;

/** Of a request that the provider found too long, the share that the next may take. */
const SHRINK = 0.7;

/** In tokens. With less, a judge could not hold a brief and a result. */
const LEAST_ROOM = 3000;

export async function investigate(hearing: Hearing, endpoint: Endpoint, ask: Ask): Promise<Ballot> {
  const judge = endpoint.name;
  const finish = hearing.goal.finish.name;
  const frame = frameOf(hearing.goal);
  const toolbox = toolboxOf(hearing, judge);
  const exchanges: Exchange[] = [];
  let room = roomFor(frame, endpoint);
  let opening = await toolbox.opening(room);
  let messages: Message[] = [{ role: 'user', text: opening }];
  let hasShrunk = false;

  /** `contextTokens` may be more than the model has, so a request that is too long is tried once more, shorter. */
  async function take(note: string): Promise<Turn> {
    if (tokensOf(messages) > room) messages = startedOver(opening, exchanges, room);
    try {
      return await ask({ ...frame, messages: note ? withNote(messages, note) : messages });
    } catch (error) {
      const size = tokensOf(messages);
      if (!(error instanceof Rejected && error.tooLong) || hasShrunk || size <= LEAST_ROOM) throw error;
      hasShrunk = true;
      room = Math.max(LEAST_ROOM, Math.floor(size * SHRINK));
      opening = await toolbox.opening(room);
      messages = startedOver(opening, exchanges, room);
      return take(note);
    }
  }

  async function answer({ calls, text: said }: Completion, isClosing: boolean): Promise<CallResult[]> {
    const results: CallResult[] = [];
    for (const [index, call] of calls.entries()) {
      const objection =
        index >= MOST_CALLS_A_TURN
          ? `Not run: make ${MOST_CALLS_A_TURN} calls at most in one reply.`
          : isClosing && call.name !== finish && `Not run: the time to read is over. Call ${finish}.`;
      const result = objection ? refused(objection) : await toolbox.call(call, room);
      results.push({ ...result, id: call.id });
      if (toolbox.submitted()) break;
      if (!objection) exchanges.push({ said: index === 0 ? said : '', call, result: result.text });
    }
    return results;
  }

  let nudges = 0;
  let note = '';
  for (let left = MOST_TURNS; left > 0; left--) {
    const isClosing = left <= CLOSING_TURNS;
    if (isClosing) note = `This is the last call. Read no more: call ${finish} with what you have.`;
    const turn = await take(note).catch((error: unknown) => {
      if (error instanceof Rejected) return error;
      throw error;
    });
    if (turn instanceof Rejected) return { judge, why: turn.message, rejected: true };

    const { calls, text, echo } = turn.completion;
    // Providers refuse a history that holds an empty reply.
    messages =
      calls.length > 0 || text.trim() ? [...turn.messages, { role: 'assistant', echo }] : turn.messages;
    if (calls.length === 0) {
      if (++nudges > MOST_NUDGES)
        return { judge, why: 'It kept replying with no tool call.', rejected: false };
      note = `Only a tool call counts. Call a tool to read on, or call ${finish}.`;
      continue;
    }
    messages.push({ role: 'results', results: await answer(turn.completion, isClosing) });
    const analysis = toolbox.submitted();
    if (analysis) return { judge, analysis };
    if (isStuck(exchanges, finish))
      return { judge, why: 'It kept making a submission that had been refused.', rejected: false };
    note = '';
  }
  const wasRefused = exchanges.at(-1)?.call.name === finish;
  const why = wasRefused
    ? 'What it submitted did not pass the checks of quotes and fields.'
    : 'It submitted nothing.';
  return { judge, why: `${why} Its ${MOST_TURNS} turns are over.`, rejected: false };
}

/** A small model repeats a refused submission word for word, and would spend every turn on it. */
function isStuck(exchanges: readonly Exchange[], finish: string): boolean {
  const last = exchanges.at(-1)?.call;
  if (last?.name !== finish) return false;
  const same = exchanges.filter(
    ({ call }) => call.name === finish && isDeepStrictEqual(call.input, last.input),
  );
  return same.length >= MOST_SAME_SUBMISSIONS;
}
