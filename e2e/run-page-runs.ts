// The runs that the run page is tested on.
import { crc32, deflateSync } from 'node:zlib';
import type { Run } from '../lib/trace/run';
import { aRun } from '../test/run-builder';

const START = Date.UTC(2026, 0, 5, 9);
const during = (from: number, to: number) => ({ startedAt: START + from * 1000, endedAt: START + to * 1000 });

/** Each has a task of its own, so that no run is evidence on another. */
const story = (id: string) => aRun({ id, task: id, suite: 'run-page', harness: 'lantern', model: 'wick-2' });

export const INSTALL_ERROR = 'no matching version found for lantern@9.9.9';

/** The installer's error stands in colour, at the end of a log of about 2 MB. */
export function brokenInstall(id: string): Run {
  const progress = 'fetched one more package\n'.repeat(80_000);
  return story(id)
    .span('setup', 'Sandbox', { role: 'sandbox', ...during(0, 20) })
    .span('setup', 'Install', { role: 'install', status: 'error', ...during(20, 100) })
    .artifact('install-log', `${progress}\x1b[31mnpm error\x1b[0m ${INSTALL_ERROR}\n`, 'setup/install.log')
    .errored({ ending: { kind: 'exception', name: 'RuntimeError' }, ...during(0, 100) });
}

export const DROPPED_COMMAND = 'grep -c "café" menu.txt';

/** Timed phases around untimed steps, and a last call that the harness never ran. */
export function droppedCall(id: string): Run {
  const inAgent = { parentId: 's1' };
  return story(id)
    .span('setup', 'Sandbox', { role: 'sandbox', ...during(0, 20) })
    .span('agent', 'Agent', { role: 'agent', ...during(20, 100) })
    .user('Count the lines of the menu that name the café.', inAgent)
    .says('I will **look** first.', inAgent)
    .shell('ls', 'menu.txt', 0, { parentId: 's3' })
    .says('Now the count.', inAgent)
    .calls('bash', { command: DROPPED_COMMAND }, null, { parentId: 's5', status: 'pending' })
    .failed({ ending: { kind: 'finished', name: null }, ...during(0, 100) });
}

/** Two tool calls that overlap for 20 of the run's 50 seconds. */
export function overlappingCalls(id: string): Run {
  return story(id)
    .says('Both at once.', during(0, 10))
    .shell('make', 'built', 0, { parentId: 's0', ...during(10, 40) })
    .calls('fetch', {}, 'Fetched.', { parentId: 's0', ...during(20, 50) })
    .passed(during(0, 50));
}

/** `remote` is a URL that the page must never load. */
export function awkwardTexts(id: string, remote: string): Run {
  const html = `<img src="${remote}" onerror="document.title='ran'"><script>document.title='ran'</script>`;
  return story(id)
    .says(`**Bold** stays bold.\n\n${html}\n\n![chart](${remote})`)
    .span('tool', 'lookup', { input: '{"order": 9007199254740993, "city": "\\u6771\\u4eac"}', output: html })
    .calls('edit', { path: 'lamp.py', old_string: 'watts = 40', new_string: 'watts = 60' }, 'Saved.')
    .calls('screenshot', {}, 'Taken.', {
      images: [{ mimeType: 'image/png', base64: png(1300).toString('base64') }],
    })
    .passed();
}

/** `nested` puts each span below the one before it. */
export function manySpans(id: string, count: number, nested = false): Run {
  const run = story(id);
  for (let step = 0; step < count; step++) {
    const parentId = nested && step > 0 ? `s${step - 1}` : null;
    run.span('other', `step-${step}`, {
      parentId,
      output: `Result ${step}`,
      ...during(step, nested ? count : step + 1),
    });
  }
  return run.passed();
}

/** A grey square, left uncompressed: three bytes a pixel, so 5 MB at a side of 1,300. */
function png(side: number): Buffer {
  const uint32 = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
  };
  const row = Buffer.alloc(1 + side * 3, 0x99).fill(0, 0, 1);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([uint32(side), uint32(side), Buffer.from([8, 2, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.concat(Array(side).fill(row)), { level: 0 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
