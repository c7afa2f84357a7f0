// Errors that say nothing of the request or the job that met them, and pass once something else is back.

export class Outage extends Error {}

/** Postgres's classes 08 (connection), 53 (resources) and 57P (shutdown), and Prisma's codes for the same. */
const DATABASE_CODE =
  /^(08\w{3}|53\w{3}|57P0\d|P100[128]|P1017|P2024|P2037|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|NOTFOUND))$/;

/** `pg` gives a broken connection no code, and Prisma passes on some errors as text alone. */
const DATABASE_TEXT =
  /Connection terminated|not queryable|terminating connection|the database system is|Can't reach database|Server has closed the connection|connect ENOENT \S*\.s\.PGSQL/;

/** What is away, in words for whoever was refused. Null for any other error. */
export function outageOf(error: unknown): string | null {
  if (!(error instanceof Error)) return null;
  if (error instanceof Outage) return error.message;
  const code = String((error as NodeJS.ErrnoException).code);
  if (['ENOSPC', 'EDQUOT', '53100'].includes(code) || error.message.includes('No space left on device')) {
    return 'The disk is full.';
  }
  if (['EACCES', 'EPERM', 'EROFS'].includes(code) && 'path' in error) {
    return 'The server cannot write to its data folder. Whoever runs it must make that folder writable.';
  }
  if (DATABASE_CODE.test(code) || DATABASE_TEXT.test(error.message)) return 'The database cannot be reached.';
  return outageOf(error.cause);
}
