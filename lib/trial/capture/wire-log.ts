// Writes each request and each reply as a line, at once, so that a crash loses nothing that was complete.
import { appendFileSync } from 'node:fs';
import type { IncomingHttpHeaders } from 'node:http';
import { brotliDecompressSync, constants, unzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import { historyKey, type RequestLine, type ResponseLine, type WireEnd } from '@/lib/import/capture/record';
import { jsonText, tryParseJson } from '@/lib/import/json';
import { asArray, asObject, asString, at, isObject, type JsonObject } from '@/lib/import/values';
import { excerpt } from '@/lib/trace/quote';
import { assembleStream } from '@/lib/import/streamed-reply';
import type { Secrets } from './secrets';

const REPEATED_FIELDS = ['tools', 'system', 'instructions'];
const ERROR_LENGTH = 2000;

export interface Passed {
  headers: IncomingHttpHeaders;
  chunks: Buffer[];
}

export interface Answer extends Passed {
  status: number | null;
  end: WireEnd;
  /** Why the provider could not be reached. */
  failure?: string;
}

export class WireLog {
  /** Why a line could not be written. The call that it was about has gone through all the same. */
  failure: Error | undefined;
  private count = 0;
  private previous = { key: '', messages: [] as string[], fields: new Map<string, string>() };

  constructor(
    private readonly file: string,
    private readonly secrets: Secrets,
  ) {}

  /** Returns the request's number. */
  request(path: string, sent: Passed, at: number): number {
    const parsed = tryParseJson(textOf(sent));
    const body: JsonObject = isObject(parsed) ? parsed : { unreadable: excerpt(textOf(sent), ERROR_LENGTH) };
    const key = historyKey(body);
    const messages = asArray(body[key]).map(jsonText);
    const fields = new Map(
      REPEATED_FIELDS.filter((name) => name in body).map((name) => [name, jsonText(body[name])]),
    );
    let repeats = 0;
    while (
      key === this.previous.key &&
      repeats < messages.length &&
      messages[repeats] === this.previous.messages[repeats]
    )
      repeats++;
    const same = [...fields].flatMap(([name, text]) =>
      this.previous.fields.get(name) === text ? [name] : [],
    );
    this.previous = { key, messages, fields };

    const rest = Object.fromEntries(Object.entries(body).filter(([name]) => !same.includes(name)));
    if (repeats > 0) rest[key] = asArray(body[key]).slice(repeats);
    this.write({ request: this.count, at, path, repeats, same, body: rest });
    return this.count++;
  }

  response(request: number, answer: Answer, at: number): void {
    const { status, headers } = answer;
    const text = textOf(answer);
    const streamed = headers['content-type']?.includes('event-stream') ?? false;
    const parsed = streamed ? undefined : tryParseJson(text);
    const { body, finished } = streamed
      ? assembleStream(text)
      : { body: parsed ?? text, finished: parsed !== undefined };
    const end = finished ? 'complete' : answer.end === 'complete' && streamed ? 'cut' : answer.end;
    const error = errorOf({ ...answer, end }, body);
    this.write({
      response: request,
      at,
      status,
      retryAfter: headers['retry-after'] ?? null,
      streamed,
      end,
      error,
      body,
    });
  }

  private write(line: RequestLine | ResponseLine): void {
    const said =
      'error' in line
        ? { error: line.error && this.secrets.text(line.error) }
        : { path: this.secrets.text(line.path) };
    const text = jsonText({ ...line, ...said, body: this.secrets.json(line.body) });
    try {
      appendFileSync(this.file, `${text}\n`);
    } catch (error) {
      this.failure ??= error as Error;
    }
  }
}

function errorOf({ status, end, failure }: Answer, body: unknown): string | null {
  if (failure) return `Connection error: ${failure}`;
  const stated = asObject(body).error;
  const message =
    asString(at(stated, 'message')) ?? (typeof body === 'string' ? body : jsonText(stated ?? body));
  const code = asString(at(stated, 'code') ?? at(stated, 'type'));
  const told = `${excerpt(message, ERROR_LENGTH)}${code ? ` (${code})` : ''}`;
  if (status !== null && status >= 400) return `HTTP ${status}: ${told}`;
  if (stated) return `API error: ${told}`;
  if (end === 'complete')
    return typeof body === 'string' ? `API error: the reply is not JSON: ${told}` : null;
  return end === 'cut'
    ? 'Connection error: the provider’s side closed before the reply was complete.'
    : 'The harness aborted the call before the reply was complete.';
}

/** Of a compressed body that was cut, as much as can be read. */
function textOf({ headers, chunks }: Passed): string {
  const bytes = Buffer.concat(chunks);
  const encoding = headers['content-encoding'];
  try {
    if (encoding === 'br')
      return brotliDecompressSync(bytes, { finishFlush: constants.BROTLI_OPERATION_FLUSH }).toString();
    if (encoding === 'zstd') return Buffer.from(decompress(bytes)).toString();
    return (
      encoding === 'gzip' || encoding === 'deflate'
        ? unzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH })
        : bytes
    ).toString();
  } catch {
    return '';
  }
}
