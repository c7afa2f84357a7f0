import type { ReplyCache } from '@/lib/judge/reply-cache';
import { db } from './connection';
import { pack, unpack } from './packing';

export function replyCache(runKey: number): ReplyCache {
  return {
    async get(key) {
      const row = await db().judgeReply.findUnique({ where: { runKey_key: { runKey, key } } });
      return row ? unpack<string>(row.body) : undefined;
    },
    async set(key, reply) {
      await db().judgeReply.createMany({ data: [{ runKey, key, body: pack(reply) }], skipDuplicates: true });
    },
  };
}
