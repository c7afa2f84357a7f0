import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { MAX_BODY_BYTES } from '@/lib/http/otlp';
import { decodeOtlp, encodeOtlp } from '@/lib/import/otlp/protobuf';
import { LIVE_LIMITS } from '@/lib/jobs/live-receive';
import { db, pool } from '@/lib/store/connection';
import { agent, otlpRequest, withBase64Ids } from '@/test/otlp-requests';
import { onEachDatabase } from '@/test/store';
import { POST } from './route';

const PROTOBUF = 'application/x-protobuf';
const JSON_TYPE = 'application/json';
const request = otlpRequest([agent('a')]);

describe('POST /v1/traces', () =>
  onEachDatabase((context) => {
    const stored = () => db().liveBatch.count({ where: { trace: { projectId: context.projectId } } });

    async function post(type: string, body: Uint8Array | string, encoding = '', project = context.projectId) {
      const headers = { 'content-type': type, 'content-encoding': encoding };
      const response = await POST(
        new Request(`http://localhost/v1/traces?project=${project}`, { method: 'POST', headers, body }),
      );
      const replyType = response.headers.get('content-type');
      const reply =
        replyType === PROTOBUF
          ? decodeOtlp(response.ok ? 'Response' : 'Status', new Uint8Array(await response.arrayBuffer()))
          : await response.json();
      return {
        status: response.status,
        type: replyType,
        reply,
        retryAfter: response.headers.get('retry-after'),
      };
    }

    describe.each([
      [PROTOBUF, (value: object) => encodeOtlp('Request', withBase64Ids(value))],
      [JSON_TYPE, (value: object) => Buffer.from(JSON.stringify(value))],
    ])('in %s', (type, encode) => {
      const failure = (status: number, cause: string, retryAfter: string | null = null) => ({
        status,
        type,
        retryAfter,
        reply: { message: expect.stringContaining(cause) },
      });

      it('stores spans before it replies, plain or compressed', async () => {
        const success = { status: 200, type, reply: {}, retryAfter: null };
        expect(await post(`${type}; charset=utf-8`, encode(request))).toEqual(success);
        expect(await post(type, gzipSync(encode(request)), 'gzip')).toEqual(success);
        expect(await post(type, deflateSync(encode(request)), 'deflate')).toEqual(success);
        expect(await post(type, encode({}))).toEqual(success);
        expect(await stored()).toBe(3);
      });

      it('takes the valid spans of a request, and counts the others', async () => {
        const mixed = otlpRequest([agent('a'), agent('0'), agent('b', { trace: 'abcd' })]);
        expect(await post(type, encode(mixed))).toMatchObject({
          status: 200,
          reply: {
            partialSuccess: { rejectedSpans: '2', errorMessage: expect.stringContaining('trace id') },
          },
        });
        expect(await stored()).toBe(1);
      });

      it('refuses bad requests with a Status', async () => {
        expect(await post(type, encode(request).subarray(0, 30))).toEqual(
          failure(400, 'not an OTLP trace request'),
        );
        expect(await post(type, encode(request), 'gzip')).toEqual(failure(400, 'not gzip'));
        expect(await post(type, encode(request), 'br')).toEqual(failure(415, 'Content-Encoding'));
        expect(await post(type, encode(request), '', 'nowhere')).toEqual(failure(404, 'project'));
        expect(await stored()).toBe(0);
      });

      it('asks for a retry while the worker is behind', async () => {
        const traces = Array.from({ length: 8 }, (_, at) => agent('a', { trace: `${at + 1}`.repeat(32) }));
        await post(type, encode(otlpRequest(traces)));
        const setBacklog = (receivedBytes: number) =>
          db().liveTrace.updateMany({
            where: { projectId: context.projectId },
            data: { receivedBytes, dueAt: new Date(0) },
          });
        await setBacklog(LIVE_LIMITS.backlogBytes);
        expect(await post(type, encode(request))).toEqual(failure(429, 'faster', '2'));
        await setBacklog(1);
        expect((await post(type, encode(request))).status).toBe(200);
      });
    });

    it('refuses other types, and JSON of another shape', async () => {
      expect((await post('text/plain', '{}')).status).toBe(415);
      expect((await post(JSON_TYPE, '[]')).status).toBe(400);
      expect((await post(JSON_TYPE, '{"resourceSpans": 3}')).status).toBe(400);
    });

    it('refuses a body over the limit, also once it is decompressed', async () => {
      const large = Buffer.alloc(MAX_BODY_BYTES + 1, ' ');
      expect((await post(JSON_TYPE, large)).status).toBe(413);
      expect((await post(JSON_TYPE, gzipSync(large, { level: 1 }), 'gzip')).status).toBe(413);
    });

    it('asks for a retry where the database fails', async () => {
      const log = vi.spyOn(console, 'error').mockReturnValue();
      const query = vi.spyOn(pool(), 'query').mockRejectedValue(new Error('Connection lost'));
      const reply = await post(JSON_TYPE, JSON.stringify(request));
      for (const spy of [log, query]) spy.mockRestore();
      expect(reply).toMatchObject({ status: 503, retryAfter: '2' });
    });
  }));
