// Every HTTP server of ours. A request may take as long as it needs, as an upload of gigabytes does, but may not stall.
import {
  createServer,
  type IncomingMessage,
  type Server,
  type ServerOptions,
  type ServerResponse,
} from 'node:http';

/** Node's own default for the headers, which `requestTimeout: 0` would switch off. */
const PATIENCE_MS = 60_000;

/** Several looks, so that one pause of this process is not taken for the sender's. */
const LOOKS = 6;

export function createHttpServer(options: ServerOptions = {}, patienceMs = PATIENCE_MS): Server {
  const lookMs = Math.ceil(patienceMs / LOOKS);
  const limits = { requestTimeout: 0, headersTimeout: patienceMs, connectionsCheckingInterval: lookMs };
  return createServer({ ...options, ...limits }, (request, response) => watchBody(request, response, lookMs));
}

function watchBody(request: IncomingMessage, response: ServerResponse, lookMs: number): void {
  const { socket } = request;
  let received = socket.bytesRead;
  let quietLooks = 0;
  const timer = setInterval(() => {
    if (request.complete || socket.destroyed) return clearInterval(timer);
    // While bytes wait to be read, it is the server that holds the sender up.
    const isQuiet = socket.bytesRead === received && request.readableLength === 0;
    [received, quietLooks] = [socket.bytesRead, isQuiet ? quietLooks + 1 : 0];
    if (quietLooks < LOOKS) return;
    // Past the response, which is its handler's to write.
    if (!response.headersSent) socket.write('HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n\r\n');
    socket.destroy();
  }, lookMs).unref();
  request.once('close', () => clearInterval(timer));
}
