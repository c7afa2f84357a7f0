// The client of a server's bundle routes.
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { asString, at } from '@/lib/import/values';
import type { Naming } from '@/lib/trace/names';
import { exchange, PATIENCE_MS, ServerAway } from './exchange';
import { routeUrl } from './server-options';

export interface Destination extends Naming {
  server: URL;
  project?: string;
  key?: string;
}

/** What is sent as one bundle. */
export interface Parcel {
  name: string;
  open(): Readable;
}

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

/** Sends a bundle, and waits until its runs are read and diagnosed. */
export async function uploadParcel(destination: Destination, parcel: Parcel): Promise<UploadResult> {
  const query = { name: parcel.name, ...destination.labels };
  const receipt = await call(destination, receiptSchema, 'POST bundles', query, parcel.open());
  let lastAnswer = Date.now();
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(pause * 2, LONGEST_POLL_MS)) {
    try {
      const bundle = await call(destination, bundleSchema, `GET bundles/${encodeURIComponent(receipt.id)}`);
      lastAnswer = Date.now();
      if (bundle.status === 'done' || bundle.status === 'failed') {
        await correctNames(destination, receipt.id);
        return { name: parcel.name, ...receipt, ...bundle, added: receipt.repeated ? 0 : bundle.added };
      }
    } catch (error) {
      if (!(error instanceof ServerAway) || Date.now() - lastAnswer > PATIENCE_MS) throw error;
    }
    await sleep(pause);
  }
}

async function correctNames(destination: Destination, bundle: string): Promise<void> {
  if (Object.keys(destination.corrections).length === 0) return;
  const body = Readable.from(JSON.stringify(destination.corrections));
  await call(destination, z.object({ changed: z.number() }), 'PATCH runs', { bundle, attempts: 'all' }, body);
}

/** Makes a table of the bundle the correction of the earlier one that it may correct. */
export function replaceTable(
  destination: Destination,
  bundleId: string,
  path: string,
): Promise<z.infer<typeof replacedSchema>> {
  const route = `POST bundles/${encodeURIComponent(bundleId)}/replace` as const;
  return call(destination, replacedSchema, route, {}, Readable.from(JSON.stringify({ path })));
}

async function call<Reply>(
  destination: Destination,
  schema: z.ZodType<Reply>,
  route: `${'GET' | 'POST' | 'PATCH'} ${string}`,
  query: Record<string, string> = {},
  body?: Readable,
): Promise<Reply> {
  const { server, project } = destination;
  const [method = '', path = ''] = route.split(' ');
  const url = routeUrl(server, `v1/${path}`);
  url.search = new URLSearchParams({ ...query, ...(project && { project }) }).toString();
  const { status, reply } = await exchange(url, {
    method,
    key: destination.key,
    body,
    isAlive: () => isAlive(server),
  });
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

/** By a route that needs no database, which may be just what the server is waiting for. */
function isAlive(server: URL): Promise<boolean> {
  return exchange(routeUrl(server, 'openapi.json'), { method: 'GET' }).then(
    ({ status }) => status < 500,
    () => false,
  );
}
