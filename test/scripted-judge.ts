// A judge endpoint on loopback that speaks both protocols, refuses a history that their makers would, and replies
// as it is told.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

interface Block {
  type: string;
  id?: string;
  tool_use_id?: string;
  text?: string;
  content?: string;
  signature?: string;
}

interface Message {
  role: string;
  content: string | Block[] | null;
  tool_calls?: { id: string; function: { arguments: string } }[];
  tool_call_id?: string;
  reasoning_content?: string;
}

interface Body {
  system?: string;
  messages: Message[];
  tools: { name?: string; function?: { name: string } }[];
  [field: string]: unknown;
}

export interface Asked {
  system: string;
  /** What the model is told in each message or result, the opening first. */
  told: string[];
  /** The newest of those. */
  last: string;
  tools: string[];
  path: string;
  headers: IncomingHttpHeaders;
  body: Body;
}

export interface Said {
  text?: string;
  /** An input that is a string is sent as it is, so it may be broken. */
  calls?: [name: string, input: object | string][];
  stop?: 'cut' | 'refusal';
  /** In the protocol's own fields. */
  usage?: object;
}

/** Gives the reply, or a function that writes the whole response. */
export type Script = (asked: Asked) => Said | ((response: ServerResponse) => void);

export const OUTPUT_TOKENS = 50;

const blocksOf = ({ content }: Message): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);

/** As a provider signs reasoning, so that it counts only after the messages that it was made for. */
const signature = (before: Message[]) => `thought after ${JSON.stringify(before).length}`;

function faultIn({ messages }: Body): string | undefined {
  for (const [at, message] of messages.entries()) {
    if (message.role !== 'assistant') continue;
    const blocks = blocksOf(message);
    if ((message.reasoning_content ?? blocks[0]?.signature) !== signature(messages.slice(0, at)))
      return 'The reasoning is missing, or the messages before it have changed.';
    const ids = (message.tool_calls ?? blocks).flatMap(({ id }) => id ?? []);
    if (ids.length === 0 && !blocks.some(({ text }) => text)) return 'A reply is empty.';
    if (blocks.some(({ text }) => text === '') && !message.tool_calls) return 'A text block is empty.';
    const answered = messages
      .slice(at + 1)
      .flatMap((later) => later.tool_call_id ?? blocksOf(later).map((block) => block.tool_use_id));
    if (ids.some((id, index) => answered[index] !== id)) return 'A call has no result.';
    if (message.tool_calls?.some((call) => !call.function.arguments.endsWith('}')))
      return 'Broken arguments.';
  }
  return messages.at(-1)?.role === 'assistant' ? 'The last message is a reply.' : undefined;
}

function anthropicReply({ text = '', calls = [], stop, usage }: Said, { messages }: Body, input: number) {
  const uses = calls.map(([name, input], at) => ({
    type: 'tool_use',
    id: `u${messages.length}_${at}`,
    name,
    input,
  }));
  return {
    content: [
      { type: 'thinking', thinking: 'Hm.', signature: signature(messages) },
      { type: 'text', text },
      ...uses,
    ],
    stop_reason: stop ? { cut: 'max_tokens', refusal: 'refusal' }[stop] : calls[0] ? 'tool_use' : 'end_turn',
    usage: usage ?? { input_tokens: input, output_tokens: OUTPUT_TOKENS },
  };
}

function openAiReply({ text, calls, stop, usage }: Said, { messages }: Body, input: number) {
  const message = {
    content: text ?? null,
    reasoning_content: signature(messages),
    tool_calls: calls?.map(([name, given], at) => ({
      id: `c${messages.length}_${at}`,
      type: 'function',
      function: { name, arguments: typeof given === 'string' ? given : JSON.stringify(given) },
    })),
  };
  const reason = stop ? { cut: 'length', refusal: 'content_filter' }[stop] : calls ? 'tool_calls' : 'stop';
  return {
    choices: [{ message, finish_reason: reason }],
    usage: usage ?? { prompt_tokens: input, completion_tokens: OUTPUT_TOKENS },
  };
}

export async function startJudge(script: Script) {
  const judge = { script, asked: [] as Asked[], billed: 0 };
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Body;
    const told = body.messages
      .filter(({ role }) => role === 'user' || role === 'tool')
      .flatMap((message) => blocksOf(message).map(({ text, content }) => text ?? content!));
    const asked = {
      system: body.system ?? (body.messages[0]!.content as string),
      told,
      last: told.at(-1)!,
      tools: body.tools.map((tool) => tool.name ?? tool.function!.name),
      path: request.url!,
      headers: request.headers,
      body,
    };
    judge.asked.push(asked);
    const fault = faultIn(body);
    const said = fault ? refusal(400, fault) : judge.script(asked);
    if (typeof said === 'function') return void said(response);

    const input = Math.ceil(Buffer.byteLength(JSON.stringify(body)) / 4);
    judge.billed += input + OUTPUT_TOKENS;
    const reply = (asked.path.endsWith('/messages') ? anthropicReply : openAiReply)(said, body, input);
    response.setHeader('content-type', 'application/json').end(JSON.stringify(reply));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return Object.assign(judge, {
    origin,
    /** An entry for the `judges` of a settings file, with the least context that one may have. */
    endpoint: (fields: Record<string, unknown> = {}) => ({
      protocol: 'openai',
      baseUrl: fields.protocol === 'anthropic' ? origin : `${origin}/v1`,
      model: 'scripted',
      keyVariable: 'SCRIPTED_JUDGE_KEY',
      contextTokens: 8000,
      ...fields,
    }),
    /** Gives these replies to the next requests, and then follows its script again. */
    first(...replies: ReturnType<Script>[]) {
      const then = judge.script;
      judge.script = (asked) => replies.shift() ?? then(asked);
    },
    stop() {
      server.close().closeAllConnections();
    },
  });
}

export type ScriptedJudge = Awaited<ReturnType<typeof startJudge>>;

export const JUDGE_ENV = { SCRIPTED_JUDGE_KEY: 'dummy-key-for-tests' };

export const calls = (name: string, input: object | string = {}): Said => ({ calls: [[name, input]] });

/** The input of `submit_diagnosis` that blames the tool call of a `ledgerRun`. A mode's side is given before it. */
export function diagnosis(quote: string, verdict = 'environment/service-failure') {
  const [side, mode] = verdict.split('/');
  const chain = [{ role: 'root', spanId: 's2', quote, why: 'This went wrong.' }];
  return { side, mode, summary: 'It went wrong here.', repair: 'Mend it.', chain };
}

/** Reads that call, and then blames it where it holds the quote. Otherwise it abstains. */
export function blames(quote: string, verdict?: string): Script {
  return ({ told }) => {
    if (told.length === 1) return calls('read_steps', { spanIds: ['s2'] });
    const isThere = told.slice(1).some((text) => text.includes(quote));
    return calls('submit_diagnosis', diagnosis(quote, isThere ? verdict : 'undetermined'));
  };
}

export function refusal(status: number, message: string, headers = {}) {
  return (response: ServerResponse) =>
    void response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify({ error: { message } }));
}
