// Requests that no route should see. It runs before Next does. Who may do what is in lib/http/caller.ts.
import type { IncomingHttpHeaders } from 'node:http';
import { isLoopback, type Settings } from '@/lib/settings/settings';

/**
 * An instance on loopback answers only to the machine's own names, which stops DNS rebinding. None takes a call from
 * another site's page, to which a browser might add the session's cookie.
 */
export function refusalOf(
  { method, headers }: { method?: string; headers: IncomingHttpHeaders },
  { exposed, publicUrl }: Pick<Settings, 'exposed' | 'publicUrl'>,
): string | null {
  const { host = '', origin } = headers;
  const isLocal = isLoopback(host.replace(/:\d+$/, ''));
  if (!exposed && !isLocal) {
    return 'This instance answers only to localhost. To serve it under another name, set FAULTLINE_URL.';
  }
  const foreign =
    origin === undefined
      ? method !== 'GET' && method !== 'HEAD' && /^(cross|same)-site$/.test(headers['sec-fetch-site'] ?? '')
      : origin !== publicUrl && origin.replace(/^https?:\/\//, '') !== host;
  if (foreign) return 'Requests from other sites are refused.';
  // The session's cookie is then a secure one, which a browser drops without a word on a plain connection.
  const isPlain = origin?.startsWith('http:') && !isLocal;
  return isPlain && publicUrl?.startsWith('https:') ? `Open this instance at ${publicUrl}.` : null;
}
