// A worker has no pages, and may open a port for whoever watches it. It shows counts and times, and asks for no key.
import { createHttpServer } from '@/lib/settings/http-server';
import { checkReadiness } from '@/lib/store/readiness';
import { listen, type Listening } from './listen';
import { metricsReply } from './metrics';

async function replyTo(url = ''): Promise<Response> {
  if (url === '/metrics') return metricsReply();
  if (url !== '/api/ready')
    return Response.json({ error: 'A worker serves /api/ready and /metrics.' }, { status: 404 });
  return checkReadiness().then(
    () => Response.json({ status: 'ready' }),
    () => Response.json({ error: 'The database or the blob store cannot be reached.' }, { status: 503 }),
  );
}

export function openWorkerPort(host: string, port: number): Promise<Listening> {
  const server = createHttpServer().on('request', (request, response) => {
    void replyTo(request.url)
      .then(async (reply) =>
        response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text()),
      )
      .catch(() => response.destroy());
  });
  return listen(server, host, port);
}
