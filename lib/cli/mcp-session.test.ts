import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '@/test/temporary-folder';
import { openSession } from './mcp-session';

it('tells the agent how runs with no grade can take a diagnosis, unless they already can', async () => {
  const folder = temporaryFolder();
  const messages = [
    { role: 'user', content: 'Add the prices.' },
    { role: 'assistant', content: 'Done.' },
  ];
  writeFileSync(path.join(folder, 'chat.json'), JSON.stringify(messages));
  async function aside(assumeFailed: boolean) {
    const carryOut = await openSession([folder], { out: path.join(folder, 'out.jsonl'), assumeFailed });
    return (await carryOut({ tool: 'list_runs', input: {}, investigator: 'reader' })).aside;
  }
  expect(await aside(false)).toMatch(/1 run .*--assume-failed/);
  expect(await aside(true)).toBe('');
});
