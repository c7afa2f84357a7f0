// What the server tells the pages and routes about a request, in headers that no caller can set.
import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { CLIENT_HEADER, PATH_HEADER } from '@/lib/team/headers';

/** Only scripts with this reply's nonce run, and a page loads nothing from elsewhere, whatever a trace holds. */
function contentSecurityPolicy(dev: boolean): string {
  const nonce = `'nonce-${randomBytes(16).toString('base64')}'`;
  return [
    "default-src 'self'",
    `script-src ${nonce} 'strict-dynamic'${dev ? " 'unsafe-eval'" : ''}`,
    `style-src 'self' ${dev ? "'unsafe-inline'" : nonce}`,
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  // Next takes the nonce for its own scripts from the request.
  const policy = (request.headers['content-security-policy'] = contentSecurityPolicy(dev));
  response.setHeader('content-security-policy', policy);
  response.setHeader('x-content-type-options', 'nosniff');
  response.setHeader('referrer-policy', 'same-origin');
}

export function setContext({ url = '/', headers, socket }: IncomingMessage, trustProxy: boolean): void {
  headers[CLIENT_HEADER] = (trustProxy && forwardedAddress(headers)) || socket.remoteAddress;
  headers[PATH_HEADER] = url.replace(/([?&])_rsc(=[^&]*)?(&|$)/, '$1').replace(/[?&]$/, '');
}

/** The last address is the one that the proxy saw. Some add its port, which differs with each connection. */
function forwardedAddress(headers: IncomingHttpHeaders): string | undefined {
  return String(headers['x-forwarded-for'] ?? '')
    .split(',')
    .at(-1)
    ?.trim()
    .replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
}
