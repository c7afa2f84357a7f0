import { expect, test } from '@playwright/test';
import { findChromium } from '../scripts/find-chromium.js';
import { crashedRuns } from '../test/crashed-runs';
import { freePort, startServer } from '../test/server';
import { accountOf, keyOf } from '../test/team';
import { startTlsProxy } from '../test/tls-proxy';
import { visit } from './fixtures';
import { fillAccount, fillSignIn, signOut } from './signing-in';

// Browsers treat localhost as secure by itself, so the proxy has a name of its own, which leads to loopback.
const HOST = 'faultline.test';
test.use({
  ignoreHTTPSErrors: true,
  launchOptions: {
    executablePath: findChromium(),
    args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, '--no-proxy-server'],
  },
});

test('a team works behind a TLS proxy', async ({ page, context }) => {
  const url = `https://${HOST}:${await freePort()}`;
  const server = await startServer({ env: { FAULTLINE_URL: url, FAULTLINE_TRUST_PROXY: 'true' } });
  const proxy = await startTlsProxy(url, server.url);
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  try {
    await visit(page, url);
    await page.getByLabel('Set-up token').fill(/the token (\w+)/.exec(server.log())![1]);
    await fillAccount(page, 'Ada');
    await page.waitForURL(`${url}/team?project=default`);
    const [cookie] = await context.cookies();
    expect(cookie).toMatchObject({ secure: true, httpOnly: true, sameSite: 'Lax' });
    const ada = { cookie: `${cookie.name}=${cookie.value}` };
    const key = await keyOf(server, ada, 'admin');
    const { id } = (await server.call('POST', '/api/v1/bundles?name=runs', crashedRuns(1), key)).body;
    await expect
      .poll(async () => (await server.call('GET', `/api/v1/bundles/${id}`, undefined, key)).body.status)
      .toBe('done');

    for (const [name, keepsHost] of [
      ['Bo', true],
      ['Cy', false],
    ] as const) {
      proxy.keepsHost = keepsHost;
      // Made past the proxy, as by a script on the server's machine.
      const invitation = await server.call('POST', '/api/v1/invitations', { role: 'reviewer' }, key);
      await context.clearCookies();
      await visit(page, invitation.body.url);
      await fillAccount(page, name);
      await page.waitForURL(`${url}/?project=default`);
      await visit(page, page.url());
      await signOut(page, 'Default');
      await page.waitForURL(`${url}/sign-in`);
      expect(await context.cookies()).toEqual([]);

      await page.goto(`${url}/runs/crash-0?tab=details`);
      await fillSignIn(page, name);
      await page.waitForURL(`${url}/runs/crash-0?tab=details&project=default`);
      const report = await page.evaluate(async () => (await fetch('/api/v1/incidents?run=crash-0')).text());
      expect(report).toContain(`(${url}/runs/crash-0?project=default)`);
    }
    expect([...origins]).toEqual([url]);

    const fromElsewhere = { ...ada, origin: 'https://other.test' };
    expect((await server.call('POST', '/api/auth/sign-out', {}, fromElsewhere)).status).toBe(403);

    // What a caller says of their own address does not count, and what the proxy says does.
    const statuses = await page.evaluate(async () => {
      const seen = [];
      for (let attempt = 0; attempt < 11 && !seen.includes(429); attempt++) {
        const headers = { 'content-type': 'application/json', 'x-forwarded-for': `192.0.2.${attempt}` };
        const body = JSON.stringify({ email: 'ada@example.test', password: 'not the password' });
        seen.push((await fetch('/api/auth/sign-in/email', { method: 'POST', headers, body })).status);
      }
      return seen;
    });
    expect([statuses[0], statuses.at(-1)]).toEqual([401, 429]);
    const colleague = { 'content-type': 'application/json', origin: url, 'x-forwarded-for': '192.0.2.200' };
    expect((await server.call('POST', '/api/auth/sign-in/email', accountOf('Bo'), colleague)).status).toBe(
      200,
    );

    await context.clearCookies();
    await page.goto(`http://${HOST}:${new URL(server.url).port}/sign-in`);
    await fillSignIn(page, 'Ada');
    await expect(page.getByRole('main').getByRole('alert')).toHaveText(`Open this instance at ${url}.`);
  } finally {
    proxy.stop();
    await server.stop();
  }
});
