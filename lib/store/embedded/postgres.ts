import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { log } from '@/lib/settings/log';
import { requireRoom } from '../data-access';
import { flushPath, flushTree } from '../flush';
import { DURABLE_START, fsync } from './durability';
import { upkeepOf } from './upkeep';
import { shareSession } from './wire';

const UPKEEP_MS = 3000;

export interface EmbeddedPostgres {
  url: string;
  stop(): Promise<void>;
}

/** Starts PGlite in `dataDir`, and serves it to this user's processes as any Postgres. */
export async function startEmbeddedPostgres(dataDir: string): Promise<EmbeddedPostgres> {
  const database = await openDatabase(path.join(dataDir, 'postgres')).catch(async (error: unknown) => {
    await requireRoom(dataDir);
    throw error;
  });
  const { serve, inTurn } = shareSession(database);
  const step = upkeepOf(database);
  const upkeep = setInterval(
    () =>
      void inTurn(step).catch((err: unknown) => log().error({ err }, 'Embedded Postgres’s upkeep failed.')),
    UPKEEP_MS,
  ).unref();
  const sessions = new Map<Socket, Promise<void>>();
  const server = createServer({ noDelay: true }, (socket) => {
    sessions.set(
      socket,
      serve(socket).finally(() => sessions.delete(socket)),
    );
  });
  // Not in the data folder: a socket's path is limited to about 100 bytes.
  const socketDir = await mkdtemp(path.join(tmpdir(), 'faultline-'));

  return {
    url: await listen(server, socketDir),
    async stop() {
      clearInterval(upkeep);
      server.close();
      for (const socket of sessions.keys()) socket.destroy();
      await Promise.all(sessions.values());
      await inTurn(() => database.close());
      await rm(socketDir, { recursive: true, force: true });
    },
  };
}

/** A new database is made beside its place and then moved there, so a first start that is cut short leaves no half. */
async function openDatabase(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) {
    const draft = `${folder}.new`;
    await rm(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    flushTree(draft);
    await rename(draft, folder);
    flushPath(path.dirname(folder));
  }
  return PGlite.create(folder, { extensions: { pg_trgm, fsync }, startParams: DURABLE_START });
}

/** PGlite checks no password, so the socket lies in a private folder. On Windows `pg` can only use TCP. */
async function listen(server: Server, socketDir: string): Promise<string> {
  if (process.platform === 'win32') {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `postgresql://postgres@127.0.0.1:${(server.address() as AddressInfo).port}/postgres`;
  }
  await once(server.listen(path.join(socketDir, '.s.PGSQL.5432')), 'listening');
  return `postgresql://postgres@localhost:5432/postgres?host=${encodeURIComponent(socketDir)}`;
}
