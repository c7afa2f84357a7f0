import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { readSettings, SETTING_NAMES } from '@/lib/settings/settings';

const { services } = parse(readFileSync('docker-compose.yml', 'utf8'), { merge: true });

/** The file has its own Postgres, and a container must listen on every address. */
const FIXED = ['DATABASE_URL', 'FAULTLINE_HOST'];
const PASSED = SETTING_NAMES.filter((name) => !FIXED.includes(name));

it.each(['web', 'worker'])('hands every setting to %s, and mounts those that are files', (service) => {
  const { environment, volumes } = services[service];
  for (const name of PASSED) {
    const mount = volumes.find(({ source }) => source?.startsWith(`\${${name}:-`));
    expect(mount !== undefined, name).toBe(name.endsWith('_FILE'));
    expect(environment[name], name).toBe(mount ? `\${${name}:+${mount.target}}` : `\${${name}:-}`);
  }
});

it('passes no setting that does not exist', () => {
  const own = Object.keys(services.web.environment).filter((name) => name.startsWith('FAULTLINE_'));
  expect(own.filter((name) => !SETTING_NAMES.includes(name))).toEqual(['FAULTLINE_DATA']);
});

it('means the defaults where nothing is set', () =>
  expect(readSettings(Object.fromEntries(PASSED.map((name) => [name, ''])))).toEqual(readSettings({})));
