// The wire of OTLP over HTTP: https://opentelemetry.io/docs/specs/otlp/#otlphttp
import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import { log } from '@/lib/settings/log';
import { parseJson } from '@/lib/import/json';
import { sizeText } from '@/lib/import/limits';
import { decodeOtlp, encodeOtlp, type OtlpMessage } from '@/lib/import/otlp/protobuf';
import { resourceSpansOf } from '@/lib/import/otlp/request';
import { isObject, type JsonObject } from '@/lib/import/values';
import { errorMessage } from '@/lib/words/errors';
import { HttpError } from './errors';
import { bodyWithin } from './route';

const PROTOBUF = 'application/x-protobuf';
const JSON_TYPE = 'application/json';

/** Above the 20 MiB that the spec suggests: an SDK's batch is 512 spans, and a model call holds its whole conversation. */
export const MAX_BODY_BYTES = 64 * 2 ** 20;
const TOO_LARGE = `The body is over the limit of ${sizeText(MAX_BODY_BYTES)}, counted after decompression. Lower OTEL_BSP_MAX_EXPORT_BATCH_SIZE.`;

/** Short, because an exporter gives a batch up after 10 seconds by default. */
const RETRY_AFTER_SECONDS = 2;
const RETRYABLE = [429, 503];

function mediaType(request: Request): string {
  return request.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '';
}

/** The ExportTraceServiceRequest in the body. */
export async function readOtlpRequest(request: Request): Promise<JsonObject> {
  const type = mediaType(request);
  if (type !== PROTOBUF && type !== JSON_TYPE)
    throw new HttpError(415, `Content-Type must be ${PROTOBUF} or ${JSON_TYPE}.`);
  const body = await readBody(request);
  try {
    return type === PROTOBUF ? decodeOtlp('Request', body) : parseRequest(new TextDecoder().decode(body));
  } catch (error) {
    throw new HttpError(400, `The body is not an OTLP trace request in ${type}: ${errorMessage(error)}`);
  }
}

function parseRequest(text: string): JsonObject {
  const request = parseJson(text);
  if (!isObject(request)) throw new Error('expected an object');
  if (request.resourceSpans != null && !resourceSpansOf(request))
    throw new Error('resourceSpans is not a list');
  return request;
}

async function readBody(request: Request): Promise<Uint8Array> {
  const encoding = request.headers.get('content-encoding')?.trim().toLowerCase() || 'identity';
  if (!['identity', 'gzip', 'deflate'].includes(encoding))
    throw new HttpError(415, 'Content-Encoding must be gzip or deflate, or be left out.');
  const chunks: Uint8Array[] = [];
  for await (const chunk of bodyWithin(request, MAX_BODY_BYTES, TOO_LARGE)) chunks.push(chunk);
  if (encoding === 'identity') return Buffer.concat(chunks);
  return promisify(unzip)(Buffer.concat(chunks), { maxOutputLength: MAX_BODY_BYTES }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code === 'ERR_BUFFER_TOO_LARGE') throw new HttpError(413, TOO_LARGE);
      throw new HttpError(400, `The body is not ${encoding}: ${error.message}`);
    },
  );
}

/** A reply in the encoding of the request. */
export function otlpReply(
  request: Request,
  status: number,
  name: OtlpMessage,
  message: JsonObject,
): Response {
  const isProtobuf = mediaType(request) === PROTOBUF;
  const headers = new Headers({ 'content-type': isProtobuf ? PROTOBUF : JSON_TYPE });
  if (RETRYABLE.includes(status)) headers.set('retry-after', String(RETRY_AFTER_SECONDS));
  return new Response(isProtobuf ? new Uint8Array(encodeOtlp(name, message)) : JSON.stringify(message), {
    status,
    headers,
  });
}

/** A Status. A fault of ours is a 503 and not a 500, because exporters drop their spans on a 500. */
export function otlpFailure(request: Request, error: unknown): Response {
  if (error instanceof HttpError)
    return otlpReply(request, error.status, 'Status', { message: error.message });
  if (!request.signal.aborted) log().error({ err: error }, 'Spans could not be stored.');
  return otlpReply(request, 503, 'Status', {
    message: "The spans could not be stored. The server's log has the cause.",
  });
}
