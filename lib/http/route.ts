import type { z } from 'zod';
import { log } from '@/lib/settings/log';
import { outageOf } from '@/lib/store/outage';
import { SelectionChanged } from '@/lib/store/run-selection';
import { storable } from '@/lib/trace/storable';
import { requestCaller, type Access, type Caller } from './caller';
import { HttpError } from './errors';
import { parseInput } from './input';
import { signInHref } from './landing';
import { reviveText } from './typed-text';

const MOST_JSON_BYTES = 1_000_000;

export interface Description<Query = unknown, Body = unknown> {
  /** One line, for the OpenAPI document. */
  summary: string;
  query?: z.ZodType<Query>;
  /** For a JSON body. A route without it reads `request` itself. */
  body?: z.ZodType<Body>;
  /** The media types of a body that the route reads itself, and of a reply that is not JSON. */
  takes?: string[];
  gives?: string[];
  /** Describes a JSON reply in the OpenAPI document. Nothing is checked against it. */
  reply?: z.ZodType;
  /** The status of a success, where that is not 200. */
  status?: number;
}

interface Input<Query, Body> {
  request: Request;
  /** The path's `[id]`, where it has one. */
  id: string;
  query: Query;
  body: Body;
}

export interface RouteHandler {
  (request: Request, context?: { params: Promise<{ id?: string; path?: string[] }> }): Promise<Response>;
  description: Description & Partial<Access>;
}

/** Every route takes the same steps: the caller, their permission, its schemas, the work, the reply. */
export function route<Query = undefined, Body = undefined>(
  description: Description<Query, Body> & Access,
  work: (call: Input<Query, Body> & Caller) => Promise<unknown>,
): RouteHandler {
  return handler(description, (request) => requestCaller(request, description), work);
}

/** A route that belongs to no project, and decides for itself who may call. */
export function openRoute<Query = undefined, Body = undefined>(
  description: Description<Query, Body>,
  work: (call: Input<Query, Body>) => Promise<unknown>,
): RouteHandler {
  return handler(description, () => Promise.resolve({}), work);
}

/** Anything but a Response is sent as JSON. */
function handler<Query, Body, Admitted>(
  description: Description<Query, Body>,
  admit: (request: Request) => Promise<Admitted>,
  work: (call: Input<Query, Body> & Admitted) => Promise<unknown>,
): RouteHandler {
  const handle = async (...[request, context]: Parameters<RouteHandler>): Promise<Response> => {
    try {
      const admitted = await admit(request);
      const query = (description.query &&
        parseInput(description.query, parametersOf(new URL(request.url).searchParams))) as Query;
      const body = (description.body && parseInput(description.body, await readJson(request))) as Body;
      const id = storable((await context?.params)?.id ?? '');
      const reply = await work({ ...admitted, request, id, query, body });
      return reply instanceof Response ? reply : Response.json(reply, { status: description.status });
    } catch (error) {
      if (error instanceof HttpError) return refusal(request, error);
      if (error instanceof SelectionChanged) return refusal(request, new HttpError(409, error.message));
      const { status, message } = failureOf(error, request);
      const headers = status === 503 ? { 'retry-after': '5' } : undefined;
      return Response.json({ error: message }, { status, headers });
    }
  };
  return Object.assign(handle, { description });
}

/** Logs an error that nobody foresaw, and gives what the caller may be told of it. */
export function failureOf(error: unknown, request: Request): HttpError {
  const outage = outageOf(error);
  if (!request.signal.aborted) log().error({ err: error }, outage ?? 'A request failed.');
  return outage
    ? new HttpError(503, `${outage} Try again later.`)
    : new HttpError(500, 'The server failed. Its log has the cause.');
}

function refusal({ method, url, headers }: Request, { status, message, fields }: HttpError): Response {
  // A person who opens the link to a download or an image can sign in, and has no use for advice about keys.
  if (status === 401 && method === 'GET' && headers.get('sec-fetch-dest') === 'document') {
    const { pathname, search } = new URL(url);
    return new Response(null, { status: 307, headers: { location: signInHref(pathname + search) } });
  }
  const challenge = status === 401 ? { 'www-authenticate': 'Bearer' } : undefined;
  return Response.json({ error: message, fields }, { status, headers: challenge });
}

/** The request's body as it arrives. Past `limit` bytes it throws a 413 with `tooLarge`. */
export async function* bodyWithin(
  request: Request,
  limit: number,
  tooLarge: string,
): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get('content-length')) > limit) throw new HttpError(413, tooLarge);
  const { body } = request;
  if (!body) return;
  let size = 0;
  try {
    for await (const chunk of body.values({ preventCancel: true })) {
      size += chunk.length;
      if (size > limit) throw new HttpError(413, tooLarge);
      yield chunk;
    }
  } finally {
    // The rest of a refused body would block the next request on its connection.
    body.pipeTo(new WritableStream()).catch(() => undefined);
  }
}

function parametersOf(search: URLSearchParams): Record<string, string | string[]> {
  return Object.fromEntries(
    [...search].map(([name, value]) => [name, search.getAll(name).length > 1 ? search.getAll(name) : value]),
  );
}

export async function readJson(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bodyWithin(request, MOST_JSON_BYTES, 'The body is over 1 MB.'))
    chunks.push(chunk);
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)), reviveText);
  } catch {
    throw new HttpError(400, 'The body is not JSON.');
  }
}
