import { expect, it } from 'vitest';
import { CLIENT_HEADER } from '@/lib/team/headers';
import { setContext } from './request-context';

function clientOf(forwarded: string | undefined, trustProxy: boolean) {
  const headers = { 'x-forwarded-for': forwarded, [CLIENT_HEADER]: '192.0.2.99' };
  setContext({ url: '/', headers, socket: { remoteAddress: '127.0.0.1' } }, trustProxy);
  return headers[CLIENT_HEADER];
}

it.each([
  ['192.0.2.1, 192.0.2.7', '192.0.2.7'],
  ['192.0.2.7:51234', '192.0.2.7'],
  ['[2001:db8::7]:51234', '2001:db8::7'],
  ['2001:db8::7', '2001:db8::7'],
  [undefined, '127.0.0.1'],
])('takes the caller from %s only behind a trusted proxy', (forwarded, client) => {
  expect([clientOf(forwarded, true), clientOf(forwarded, false)]).toEqual([client, '127.0.0.1']);
});
