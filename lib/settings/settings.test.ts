import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '@/test/temporary-folder';
import { readSettings } from './settings';

it('takes an empty variable as unset', () => {
  expect(readSettings({ DATABASE_URL: '', FAULTLINE_KEEP_UPLOADS: '' })).toMatchObject({
    databaseUrl: undefined,
    keepUploads: false,
  });
});

it.each([
  ['DATABASE_URL', 'mysql://db'],
  ['FAULTLINE_URL', 'faultline.example'],
  ['FAULTLINE_URL', 'https://example.test/faultline'],
  ['FAULTLINE_OIDC_ISSUER', 'https://example.test'],
  ['FAULTLINE_KEEP_UPLOADS', 'maybe'],
  ['FAULTLINE_REDACT_FILE', 'no-such-file'],
])('names a wrong %s', (name, value) => expect(() => readSettings({ [name]: value })).toThrow(name));

it('reads redaction patterns, and names the line of a broken one', () => {
  const file = path.join(temporaryFolder(), 'patterns.txt');
  writeFileSync(file, '\ufeff# tickets\r\nTICKET-\\d+\r\n\r\n');
  expect(readSettings({ FAULTLINE_REDACT_FILE: file }).redactPatterns).toEqual([/TICKET-\d+/g]);
  writeFileSync(file, 'fine\n(open');
  expect(() => readSettings({ FAULTLINE_REDACT_FILE: file })).toThrow('line 2');
});

it.each([
  [{}, false],
  [{ FAULTLINE_URL: 'http://localhost:3000' }, false],
  [{ FAULTLINE_HOST: '0.0.0.0' }, true],
  [{ FAULTLINE_URL: 'https://faultline.example' }, true],
])('knows whether others can reach it with %j', (env, exposed) =>
  expect(readSettings(env).exposed).toBe(exposed),
);
