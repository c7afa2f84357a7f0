import { describe, expect, it } from 'vitest';
import { refusalOf } from './guard';

const refused = (headers, settings = { exposed: false }, method = 'POST') =>
  refusalOf({ method, headers }, settings) !== null;

describe('on loopback', () => {
  it.each(['localhost:3000', '127.0.0.1:3000', '[::1]:3000', 'localhost'])('serves %s', (host) => {
    expect(refused({ host, origin: `http://${host}` })).toBe(false);
  });

  it.each(['other.example', 'localhost.other.example:3000', '127.0.0.1.other.example', undefined])(
    'refuses the host %s',
    (host) => {
      expect(refused({ host })).toBe(true);
    },
  );

  it.each(['https://other.example', 'http://localhost:4000', 'null'])('refuses the origin %s', (origin) => {
    expect(refused({ host: 'localhost:3000', origin })).toBe(true);
  });
});

describe('where others can reach it', () => {
  const settings = { exposed: true, publicUrl: 'https://faultline.example' };

  it('takes its own pages’ calls, also through a proxy that changes the host', () => {
    expect(refused({ host: 'web:3000', origin: settings.publicUrl }, settings)).toBe(false);
  });

  it('sends a browser that came past the proxy, where it could keep no session, to the secure address', () => {
    const headers = { host: 'web:3000', origin: 'http://web:3000' };
    expect(refusalOf({ method: 'POST', headers }, settings)).toContain(settings.publicUrl);
    expect(refused({ host: 'web:3000' }, settings)).toBe(false);
    expect(refused({ host: 'localhost:3000', origin: 'http://localhost:3000' }, settings)).toBe(false);
  });

  it('refuses another site’s call, and follows its links', () => {
    const host = 'faultline.example';
    expect(refused({ host, origin: 'https://other.example' }, settings)).toBe(true);
    expect(refused({ host, 'sec-fetch-site': 'same-site' }, settings)).toBe(true);
    expect(refused({ host, 'sec-fetch-site': 'cross-site' }, settings, 'GET')).toBe(false);
  });
});
