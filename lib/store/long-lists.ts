// Prisma binds each value of an `in` by itself, and refuses a statement of over 32,766. Postgres takes an array of any
// length as one value, which Prisma's filters have no way to say.
import { PrismaPg } from '@prisma/adapter-pg';
import type { SqlQuery, SqlQueryable } from '@prisma/driver-adapter-utils';

/** Postgres refuses a null character, so no real value starts with this. */
const MARK = '\0list';

/** A filter on a text column, for a list that grows with the project. */
export function inLongList(values: readonly string[]): { in: string[] } {
  return { in: [MARK + JSON.stringify(values)] };
}

function withArrays(query: SqlQuery): SqlQuery {
  const args = [...query.args];
  const sql = query.sql.replace(/ IN \(\$(\d+)\)/g, (whole, number: string) => {
    const index = Number(number) - 1;
    const value = query.args[index];
    if (typeof value !== 'string' || !value.startsWith(MARK)) return whole;
    args[index] = JSON.parse(value.slice(MARK.length));
    return ` = ANY($${number})`;
  });
  return { ...query, sql, args };
}

function bindingArrays<Session extends SqlQueryable>(session: Session): Session {
  for (const method of ['queryRaw', 'executeRaw'] as const) {
    const send = session[method].bind(session);
    Object.assign(session, { [method]: (query: SqlQuery) => send(withArrays(query)) });
  }
  return session;
}

/** The adapter that `inLongList` needs. */
export class LongListAdapter extends PrismaPg {
  override async connect(): ReturnType<PrismaPg['connect']> {
    const adapter = await super.connect();
    const start = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (level) => bindingArrays(await start(level));
    return bindingArrays(adapter);
  }
}
