// The client of a server's bundle routes. It uses node:http, which streams a body of any size with no time limit.
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { tryParseJson } from '@/lib/import/json';
import { asString, at } from '@/lib/import/values';
import type { RunLabels } from '@/lib/trace/run';
import { errorMessage } from '@/lib/words/errors';

export interface Destination {
  server: URL;
  project?: string;
  labels: RunLabels;
  key?: string;
}

/** What is sent as one bundle. */
export interface Parcel {
  name: string;
  open(): Readable;
}

/** The server cannot be reached, or cannot answer now. Trying again may help. */
export class ServerAway extends Error {}

/** The server will not take this bundle, and may take others. */
export class BundleRefused extends Error {}

const receiptSchema = z.object({ id: z.string(), repeated: z.boolean().default(false) });
const remarksSchema = z.array(z.object({ path: z.string(), message: z.string() }));
const replacedSchema = z.object({ merged: z.number(), removed: z.number() });
const bundleSchema = z.object({
  status: z.enum(['queued', 'running', 'done', 'failed']),
  runs: z.number(),
  added: z.number(),
  problems: remarksSchema,
  notices: remarksSchema.default([]),
  replaceable: remarksSchema.default([]),
});

export type UploadResult = { name: string } & z.infer<typeof receiptSchema> & z.infer<typeof bundleSchema>;

const FIRST_POLL_MS = 50;
const LONGEST_POLL_MS = 1000;
/** Long enough for a server to start again. */
const PATIENCE_MS = 60_000;

/** Sends a bundle, and waits until its runs are read and diagnosed. */
export async function uploadParcel(destination: Destination, parcel: Parcel): Promise<UploadResult> {
  const query = { name: parcel.name, ...destination.labels };
  const receipt = await call(destination, receiptSchema, 'bundles', query, parcel.open());
  let lastAnswer = Date.now();
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(pause * 2, LONGEST_POLL_MS)) {
    try {
      const bundle = await call(destination, bundleSchema, `bundles/${encodeURIComponent(receipt.id)}`);
      lastAnswer = Date.now();
      if (bundle.status === 'done' || bundle.status === 'failed') {
        return { name: parcel.name, ...receipt, ...bundle, added: receipt.repeated ? 0 : bundle.added };
      }
    } catch (error) {
      if (!(error instanceof ServerAway) || Date.now() - lastAnswer > PATIENCE_MS) throw error;
    }
    await sleep(pause);
  }
}

/** Makes a table of the bundle the correction of the earlier one that it may correct. */
export function replaceTable(
  destination: Destination,
  bundleId: string,
  path: string,
): Promise<z.infer<typeof replacedSchema>> {
  const route = `bundles/${encodeURIComponent(bundleId)}/replace`;
  return call(destination, replacedSchema, route, {}, Readable.from(JSON.stringify({ path })));
}

async function call<Reply>(
  { server, project, key }: Destination,
  schema: z.ZodType<Reply>,
  route: string,
  query: Record<string, string> = {},
  body?: Readable,
): Promise<Reply> {
  const url = new URL(`${server.pathname.replace(/\/$/, '')}/api/v1/${route}`, server);
  url.search = new URLSearchParams({ ...query, ...(project && { project }) }).toString();
  const { status, reply } = await exchange(url, key, body);
  const parsed = schema.safeParse(reply);
  if (status < 300 && parsed.success) return parsed.data;

  const cause = asString(at(reply, 'error'));
  if (status === 429 || status >= 500)
    throw new ServerAway(`${url.origin} answered ${status}. ${cause ?? ''}`);
  if (status === 413)
    throw new BundleRefused(cause ?? 'It is too large for the server, or for a proxy before it.');
  if (status === 401) throw new Error(`${url.origin} needs its key in FAULTLINE_API_KEY. ${cause ?? ''}`);
  throw new Error(
    cause ?? `${url.origin} answered ${status}, and not as a Faultline server does. Check --server.`,
  );
}

function exchange(url: URL, key?: string, body?: Readable): Promise<{ status: number; reply: unknown }> {
  const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const headers = {
    ...(key && { authorization: `Bearer ${key}` }),
    ...(body && { 'content-type': 'application/octet-stream' }),
  };
  return new Promise((resolve, reject) => {
    const request = send(url, { method: body ? 'POST' : 'GET', headers, agent: false, timeout: PATIENCE_MS });
    // A refusal may come while the body is still being sent.
    const end = (): void => {
      body?.destroy();
      request.destroy();
    };
    const fail = (error: Error): void => {
      reject(error);
      end();
    };
    const lose = (error: unknown): void =>
      fail(new ServerAway(`Could not reach ${url.origin}: ${errorMessage(error)}.`));
    request.on('error', lose).on('timeout', () => lose('it stopped answering'));
    request.on('response', (response: IncomingMessage) => {
      text(response).then((reply) => {
        resolve({ status: response.statusCode ?? 0, reply: tryParseJson(reply) });
        end();
      }, lose);
    });
    if (body) body.on('error', fail).pipe(request);
    else request.end();
  });
}
