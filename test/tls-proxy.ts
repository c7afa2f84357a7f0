import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { request as forward } from 'node:http';
import { createServer } from 'node:https';
import path from 'node:path';
import { scratchFolder } from './server';

function selfSigned(name: string) {
  const folder = scratchFolder();
  const [key, cert] = ['key.pem', 'cert.pem'].map((file) => path.join(folder, file));
  const options = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=${name}`.split(' ');
  execFileSync('openssl', [...options, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  const pair = { key: readFileSync(key), cert: readFileSync(cert) };
  rmSync(folder, { recursive: true });
  return pair;
}

/** Ends TLS on loopback and passes requests on, adding the caller to `X-Forwarded-For` as proxies do. */
export async function startTlsProxy(publicUrl: string, upstream: string) {
  const { hostname, port } = new URL(publicUrl);
  const proxy = {
    /** Some proxies send the upstream's name as the host, and say nothing of the protocol. */
    keepsHost: true,
    stop: () => listener.close().closeAllConnections(),
  };
  const listener = createServer(selfSigned(hostname), (request, response) => {
    const chain = [request.headers['x-forwarded-for'], request.socket.remoteAddress];
    const headers = {
      ...request.headers,
      'x-forwarded-for': chain.filter(Boolean).join(', '),
      ...(proxy.keepsHost ? { 'x-forwarded-proto': 'https' } : { host: new URL(upstream).host }),
    };
    const onward = forward(upstream + request.url, { method: request.method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  }).listen(Number(port), '127.0.0.1');
  await once(listener, 'listening');
  return proxy;
}
