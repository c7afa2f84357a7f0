import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { parquetWriteBuffer, type ParquetWriteOptions } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import type { Run } from '@/lib/trace/run';
import { tarOf, zipOf, zstdOf } from '@/test/archives';
import { corpusPath, withoutCorpus } from '@/test/corpus';
import { jsonLines } from '@/test/import-files';
import { aRollout } from '@/test/rollout-rows';
import { trialFiles } from '@/test/harbor-trial';
import { temporaryFolder } from '@/test/temporary-folder';
import { readPaths, type ReadOptions } from '../read-paths';

function read(name: string, content: string | Uint8Array, options?: ReadOptions) {
  const file = path.join(temporaryFolder(), name);
  writeFileSync(file, content);
  return readPaths([file], options);
}

const messageOf = async (...file: Parameters<typeof read>) => (await read(...file)).problems[0]?.message;
const figures = (run: Run) => [run.task, run.model, run.trial, run.outcome, run.score, run.startedAt];

describe('a Parquet table', () => {
  const parquetOf = (columns: Record<string, unknown[]>, options: Partial<ParquetWriteOptions> = {}) =>
    Buffer.from(
      parquetWriteBuffer({
        columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
        ...options,
      }),
    );
  const outcomes = {
    task: ['ebb', 'flow', 'neap'],
    trial: [1n, 2n, 3n],
    score: [1, 0.5, null],
    started_at: [new Date('2026-03-01T10:00:00Z'), null, null],
  };
  const compressors = { GZIP: gzipSync, BROTLI: brotliCompressSync, ZSTD: zstdOf };

  it.each(['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'BROTLI', 'ZSTD'] as const)(
    'of outcomes is read from %s',
    async (codec) => {
      const { runs, problems } = await read(
        'night.parquet',
        parquetOf(outcomes, { codec, compressors, rowGroupSize: 2 }),
      );
      expect([problems, runs[0].source]).toEqual([[], { path: 'night.parquet', format: 'outcomes' }]);
      expect(runs.map(figures)).toEqual([
        ['ebb', null, '1', 'passed', 1, Date.parse('2026-03-01T10:00:00Z')],
        ['flow', null, '2', 'failed', 0.5, null],
        ['neap', null, '3', 'errored', null, null],
      ]);
    },
  );

  it('of rollouts in nested lists gives the runs of its JSON Lines', async () => {
    const rows = Array.from({ length: 25 }, (_, id) =>
      aRollout({ example_id: id, generation_ms: 812.3456789012 + id }),
    );
    const list = (name: string, element: object[]) => [
      { name, converted_type: 'LIST', repetition_type: 'OPTIONAL', num_children: 1 },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      ...element,
    ];
    const text = (name: string) => ({
      name,
      type: 'BYTE_ARRAY',
      converted_type: 'UTF8',
      repetition_type: 'OPTIONAL',
    });
    const message = [
      { name: 'element', repetition_type: 'OPTIONAL', num_children: 3 },
      text('role'),
      text('content'),
      ...list('tool_calls', [text('element')]),
    ];
    const numbers = ['example_id', 'reward', 'generation_ms'];
    const schema = [
      { name: 'root', num_children: 5 },
      ...numbers.map((name) => ({ name, type: 'DOUBLE', repetition_type: 'OPTIONAL' })),
      ...list('prompt', message),
      ...list('completion', message),
    ] as ParquetWriteOptions['schema'];
    const columns = [...numbers, 'prompt', 'completion'].map((name) => [name, rows.map((row) => row[name])]);
    const steps = ({ runs }: { runs: Run[] }) =>
      runs.map(({ id, spans }) => [id, spans.map(({ input, output }) => [input, output])]);
    const table = await read('train', parquetOf(Object.fromEntries(columns), { schema }));
    expect(table.runs).toHaveLength(25);
    expect(steps(table)).toEqual(steps(await read('results.jsonl', jsonLines(rows))));
  });

  it('is refused with the cause, also inside an upload of several files', async () => {
    const whole = parquetOf(outcomes);
    expect(await messageOf('a.tar', await tarOf([['a.parquet', whole.subarray(0, -9)]]))).toContain(
      'it is cut off',
    );
    expect(await messageOf('a.parquet', Buffer.from(whole).fill(0xff, 8, 60))).toContain('is damaged');
    expect(await messageOf('a.parquet', whole, { limits: { tableValues: 5 } })).toContain(
      'smaller row groups',
    );
    expect(await messageOf('a.parquet', whole, { limits: { unpackedBytes: 50 } })).toContain('is too large');
    expect(await messageOf('a.parquet', parquetOf({ port: ['Ayr'], depth: [3] }))).toContain(
      'the columns port, depth',
    );
  });

  it('gives rows or a problem whichever byte is damaged', async () => {
    const whole = parquetOf(outcomes, { codec: 'UNCOMPRESSED' });
    for (let at = 0; at < whole.length; at++) {
      const { runs, problems } = await read('a.parquet', Buffer.from(whole).fill(0xff, at, at + 1));
      expect(runs.length + problems.length, `byte ${at}`).toBeGreaterThan(0);
    }
  });

  it('that an agent left broken in its trial refuses nothing', async () => {
    const files = Object.entries(
      trialFiles({ 'artifacts/made.parquet': 'PAR1\x15\0', 'artifacts/made.xlsx': 'PK\x03\x04' }),
    );
    const entries = files.map(([name, content]): [string, string] => [
      name,
      typeof content === 'string' ? content : JSON.stringify(content),
    ]);
    const { runs, problems } = await read('job.zip', zipOf(entries));
    expect([runs.length, problems]).toEqual([1, []]);
  });
});

describe('a workbook', () => {
  /** A cell is a text, a number, or the XML after its address. */
  type Cell = string | number | { xml: string };

  function workbookOf(sheets: Record<string, Cell[][]>) {
    const names = Object.keys(sheets);
    const cellOf = (cell: Cell) =>
      typeof cell === 'object'
        ? cell.xml
        : typeof cell === 'number'
          ? `><v>${cell}</v>`
          : ` t="inlineStr"><is><t>${cell}</t></is>`;
    const rowOf = (cells: Cell[], row: number) =>
      `<row r="${row + 1}">${cells.map((cell, at) => `<c r="${'ABCDE'[at]}${row + 1}"${cellOf(cell)}</c>`).join('')}</row>`;
    const relation = (id: string | number, type: string, target: string) =>
      `<Relationship Id="r${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
    return zipOf([
      [
        'xl/workbook.xml',
        `<workbook><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
      ],
      [
        'xl/_rels/workbook.xml.rels',
        `<Relationships>${names.map((_, at) => relation(at, 'worksheet', `s${at}.xml`)).join('')}${relation('s', 'styles', 'styles.xml')}</Relationships>`,
      ],
      ['xl/styles.xml', '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>'],
      ...names.map((name, at): [string, string] => [
        `xl/s${at}.xml`,
        `<worksheet><sheetData>${sheets[name].map(rowOf).join('')}</sheetData></worksheet>`,
      ]),
    ]);
  }
  const small = {
    Runs: [
      ['task', 'score'],
      ['ebb', 1],
    ],
  };

  it('gives the runs of its CSV, with a title, dates, truth values and formulas', async () => {
    const { runs, problems } = await read(
      'night.xlsx',
      workbookOf({
        Runs: [
          ['Tides, by night'],
          [],
          ['task', 'trial', 'score', 'started_at'],
          ['ebb, "spring"', 1, { xml: ' t="b"><v>1</v>' }, { xml: ' s="1"><v>46082.416666666664</v>' }],
          ['flow', 2, { xml: '><f>0.7+0.2+0.1</f><v>0.99999999999999989</v>' }],
        ],
      }),
    );
    const csv = await read(
      'night.csv',
      'task,trial,score,started_at\n"ebb, ""spring""",1,TRUE,2026-03-01 10:00\nflow,2,1,\n',
    );
    expect([problems, runs[0].source.path]).toEqual([[], 'night.xlsx']);
    expect(runs.map(figures)).toEqual(csv.runs.map(figures));
  });

  it('gives the runs of each sheet that is a table, under any name', async () => {
    const { runs, problems, notices } = await read(
      'download',
      workbookOf({ Notes: [['Read me']], ...small, Later: small.Runs }),
    );
    expect([problems, runs.map(({ source }) => source.path)]).toEqual([[], ['download', 'download (Later)']]);
    expect(notices).toContainEqual({ path: 'download', message: expect.stringContaining(': Notes.') });
  });

  it.each([
    [1, 0.5],
    [100, 50],
  ])('reads %d and %d below a percent sign as all and half', async (all, half) => {
    const { runs } = await read(
      'a.xlsx',
      workbookOf({
        Runs: [
          ['task', 'Score (%)'],
          ['ebb', all],
          ['flow', half],
        ],
      }),
    );
    expect(runs.map(({ score }) => score)).toEqual([1, 0.5]);
  });

  it('is refused with the cause', async () => {
    const whole = workbookOf(small);
    const unsaved = workbookOf({
      Runs: [
        ['task', 'score'],
        ['ebb', { xml: '><f>1+0</f><v/>' }],
      ],
    });
    expect(await messageOf('a.xlsx', whole.subarray(0, -30))).toContain('cut off');
    expect(await messageOf('a.xlsx', whole, { limits: { tableValues: 3 } })).toContain('limit of 3 cells');
    expect(await messageOf('a.xlsx', whole, { limits: { tableBytes: 100 } })).toContain('is too large');
    expect(await messageOf('a.xlsx', workbookOf({ Notes: [['Read me']] }))).toContain(
      'none of its sheets (Notes)',
    );
    expect((await read('a.xlsx', unsaved)).notices?.[0].message).toContain('No value is saved for 1 formula');
  });

  it.skipIf(withoutCorpus)('of the shared cases gives its runs', async () => {
    const { runs, problems } = await readPaths([corpusPath('../cases/reading/workbook')]);
    expect([problems, runs.length]).toEqual([[], 4]);
    expect(runs[0]).toMatchObject({
      task: 'fix-build',
      outcome: 'passed',
      costUsd: 0.25,
      tokens: { input: 12000 },
    });
  });
});
