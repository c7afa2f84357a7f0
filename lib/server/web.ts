import type { IncomingMessage, ServerResponse } from 'node:http';
import { encodeOtlp } from '@/lib/import/otlp/protobuf';
import { createHttpServer } from '@/lib/settings/http-server';
import type { Settings } from '@/lib/settings/settings';
import { packageRoot } from '@/lib/settings/package-root';
import { refusalOf } from './guard';
import { listen, type Listening } from './listen';
import type { Monitor } from './metrics';
import { answerOutage } from './outage-page';
import { setContext, setSecurityHeaders } from './request-context';

/** Longer than proxies keep an idle connection (60 to 120 s), or they would send on one that is just being closed. */
const IDLE_CONNECTION_MS = 125_000;

export interface WebOptions {
  host: string;
  /** 0 takes any free port. */
  port: number;
  /** Serves the pages from source, and reloads them on change. */
  dev: boolean;
}

export async function startWebServer(
  { host, port, dev }: WebOptions,
  settings: Settings,
  monitor: Monitor,
): Promise<Listening> {
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const server = createHttpServer({ keepAliveTimeout: IDLE_CONNECTION_MS });
  const app = next({ dev, dir: packageRoot(), httpServer: server, hostname: 'localhost', port });
  await app.prepare();
  const handle = app.getRequestHandler();

  server.on('request', (request, response) => {
    monitor.request(request, response);
    setSecurityHeaders(request, response, dev);
    const refusal = refusalOf(request, settings);
    setContext(request, settings.trustProxy);
    if (refusal) refuse(request, response, refusal);
    // Embedded Postgres cannot be away while this process lives.
    else if (!settings.databaseUrl) void handle(request, response);
    else
      void answerOutage(request, response).then((isAnswered) =>
        isAnswered ? undefined : handle(request, response),
      );
  });
  const { url, stop } = await listen(server, host, port);
  return { url, stop: () => stop().then(() => app.close()) };
}

function refuse(request: IncomingMessage, response: ServerResponse, message: string): void {
  // OTLP prescribes its own form for errors, in the request's encoding.
  const isOtlp = request.url?.startsWith('/v1/traces');
  const type = request.headers['content-type'];
  if (isOtlp && type === 'application/x-protobuf') {
    response.writeHead(403, { 'content-type': type }).end(encodeOtlp('Status', { message }));
    return;
  }
  const body = isOtlp ? { message } : { error: message };
  response.writeHead(403, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
