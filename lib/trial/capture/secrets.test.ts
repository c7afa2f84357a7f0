import { expect, it } from 'vitest';
import { withoutTags } from '@/lib/trace/marks';
import { Secrets } from './secrets';

it.each([
  ['PWD', '/srv/Shop Floor/v2'],
  ['OLDPWD', '/srv/shop'],
  ['PATH', '/usr/local/bin:/usr/bin'],
  ['AGENT_MODEL', 'example-large-2'],
  ['WHICH', 'openai/gpt-4o-mini'],
  ['ENGINE', 'Qwen/Qwen3-235B-A22B'],
  ['USER', 'runner'],
  ['DEPLOY_TO', 'production'],
  ['OPENAI_BASE_URL', 'http://localhost:8000/v1'],
  ['MAX_TOKENS', '128000'],
  ['ALL_PASS', 'Failed'],
])('keeps the value of %s', (name, value) => {
  const text = `${name}=${value} and ${value}`;
  expect(new Secrets({ [name]: value }).text(text)).toBe(text);
});

it.each([
  ['MYSQL_PWD', 'swordfish'],
  ['CANARY', 'plain-words-here'],
  ['SECRET_NAME', 'swordfish'],
  ['DB_HOST', 'bot:swordfish@db'],
  ['HOOK', 'https://hooks.example/in/7Zp2Xv9L'],
  ['MODEL_API_KEY', 'gpt-4-access'],
])('hides the value of %s, also where a colour splits it', (name, value) => {
  const text = `is ${value} or ${value.slice(0, 3)}\u001b[0m${value.slice(3)}`;
  expect(new Secrets({ [name]: value }).text(text)).toBe(`is [$${name}] or [$${name}]\u001b[0m`);
});

it('tells a rotated key from the one before, whether the wire or a pattern gave it away', () => {
  const secrets = new Secrets({});
  const byPattern = secrets.text('API_KEY=first7key2').slice('API_KEY='.length);
  for (const key of ['first7key2', 'second7key3']) secrets.add(key);
  const [first, second] = secrets.text('first7key2 second7key3').split(' ');
  expect([first, withoutTags(second), second === first]).toEqual([byPattern, '[REDACTED]', false]);
});

it('hides a value whose name stands apart from it in JSON', () => {
  const body = (cookie, password) => ({
    headers: [{ name: 'Cookie', value: `sid=${cookie}` }],
    argv: ['login', '--password', password],
  });
  expect(withoutTags(JSON.stringify(new Secrets({}).json(body('a1b2c3d4', 'swordfish'))))).toBe(
    JSON.stringify(body('[REDACTED]', '[REDACTED]')),
  );
});
