// Next answers 500 for any page that throws, so the server asks the database before it hands a page over.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { log } from '@/lib/settings/log';
import { pingStore, pingStoreApart } from '@/lib/store/connection';

const RETRY_SECONDS = 5;

/** A database whose host is gone stays silent, but so does a busy pool. A new connection tells them apart. */
const SILENCE_MS = 5000;

const NOT_A_PAGE = /^\/(api\/|v1\/|_next\/|(metrics|icon\.svg)(\?|$))/;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="/icon.svg">
<title>The database cannot be reached · Faultline</title>
<main style="max-width: 34rem; margin: 20vh auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif">
<h1 style="font-size: 1.25rem">The database cannot be reached</h1>
<p>Faultline is running, but its Postgres server does not answer. This page tries again every ${RETRY_SECONDS} seconds, and opens once the database is back.</p>
<p>If it lasts, whoever runs this instance should check the server in <code>DATABASE_URL</code>. Faultline’s log has the cause.</p>
</main>
</html>
`;

/** Answers a request for a page with 503 while the database is away, and says whether it did. */
export async function answerOutage(
  { url = '/' }: IncomingMessage,
  response: ServerResponse,
  silenceMs = SILENCE_MS,
): Promise<boolean> {
  if (NOT_A_PAGE.test(url)) return false;
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise((resolve) => {
    timer = setTimeout(() => resolve(pingStoreApart(SILENCE_MS)), silenceMs);
  });
  try {
    await Promise.race([pingStore(), silence]);
    return false;
  } catch (err) {
    log().error({ err }, 'The database cannot be reached.');
    response
      .writeHead(503, {
        'content-type': 'text/html; charset=utf-8',
        'cache-control': 'no-store',
        'retry-after': String(RETRY_SECONDS),
        refresh: String(RETRY_SECONDS),
      })
      .end(PAGE);
    return true;
  } finally {
    clearTimeout(timer);
  }
}
