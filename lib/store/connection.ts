import pg from 'pg';
import { PrismaClient, type Prisma } from './generated/client';
import { LongListAdapter } from './long-lists';

export type Transaction = Prisma.TransactionClient;

export interface StoreLocation {
  databaseUrl: string;
  /** Holds the uploaded bytes and scratch files. */
  dataDir: string;
}

interface Connection extends StoreLocation {
  pool: pg.Pool;
}

// Next bundles the pages apart from the server that opens the store, so the two meet in a global.
const shared = globalThis as { faultlineStore?: Connection };

export function openStore(location: StoreLocation): void {
  const pool = new pg.Pool({ connectionString: location.databaseUrl, max: 8, keepAlive: true });
  // The pool replaces a connection that breaks; without listeners its error would end the process.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  shared.faultlineStore = { ...location, pool };
}

export async function closeStore(): Promise<void> {
  await shared.faultlineStore?.pool.end();
  delete shared.faultlineStore;
}

function connection(): Connection {
  if (!shared.faultlineStore)
    throw new Error('The store is not open. Start the server with `faultline serve`.');
  return shared.faultlineStore;
}

export function pool(): pg.Pool {
  return connection().pool;
}

export function dataDir(): string {
  return connection().dataDir;
}

/** Something built on the pool, made once for each time that the store is opened. */
export function perPool<Value>(make: (pool: pg.Pool) => Value): () => Value {
  const made = new WeakMap<pg.Pool, Value>();
  return () => {
    const value = made.get(pool()) ?? make(pool());
    made.set(pool(), value);
    return value;
  };
}

/** Embedded Postgres has one session, so a transaction may wait for all that came before it. */
const TRANSACTION_LIMITS = { maxWait: 120_000, timeout: 300_000 };

export const db = perPool(
  (pool) => new PrismaClient({ adapter: new LongListAdapter(pool), transactionOptions: TRANSACTION_LIMITS }),
);

/** Keep it short, and use only `tx` inside: on embedded Postgres every other query waits for its end. */
export function transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return db().$transaction(work);
}

/** For a backup or a restore: it sees one moment's rows, for up to a day. */
export function longTransaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return db().$transaction(work, { isolationLevel: 'RepeatableRead', timeout: 86_400_000 });
}

/** Does `work` while no other process does work of this name. `waits` says whether to wait for one that does. */
export async function exclusively(
  name: string,
  work: () => Promise<void>,
  { waits = false } = {},
): Promise<boolean> {
  const client = await pool().connect();
  const call = (lock: string): Promise<pg.QueryResult<{ got: unknown }>> =>
    client.query(`SELECT ${lock}(hashtextextended($1, 0)) AS got`, [name]);
  try {
    const { rows } = await call(waits ? 'pg_advisory_lock' : 'pg_try_advisory_lock');
    if (rows[0]?.got === false) return false;
    await work().finally(() => call('pg_advisory_unlock'));
    return true;
  } finally {
    client.release();
  }
}

export async function pingStore(): Promise<void> {
  await pool().query('SELECT 1');
}

/** Connects past the pool, whose connections may all be busy. */
export async function pingStoreApart(timeoutMs: number): Promise<void> {
  const { databaseUrl } = connection();
  const client = new pg.Client({ connectionString: databaseUrl, connectionTimeoutMillis: timeoutMs });
  client.on('error', () => undefined);
  await client.connect();
  void client.end();
}
