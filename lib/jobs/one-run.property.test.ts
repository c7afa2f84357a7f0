// Plays random uploads and deletions against a model that looks only at which uploads are left.
import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Run } from '@/lib/trace/run';
import { removeBundle } from '@/lib/store/bundles';
import { db } from '@/lib/store/connection';
import { exportBundle, exportCsv } from '@/lib/store/run-export';
import { loadRuns } from '@/lib/store/run-load';
import { csv, harborTrial, SPAN_TOKENS, tarOfFiles, tracePart, trajectory } from '@/test/attempt-files';
import { importTexts } from '@/test/import-files';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';

const few = fc.integer({ min: 0, max: 1 });
const item = fc.oneof(
  fc.record({ kind: fc.constant('session'), of: few, replies: fc.integer({ min: 1, max: 3 }) }),
  fc.record({ kind: fc.constant('grade'), of: few, score: few }),
  fc.record({ kind: fc.constant('trial'), of: few, regrade: fc.integer({ min: 0, max: 2 }) }),
  fc.record({ kind: fc.constant('attempt'), of: few, number: fc.integer({ min: 1, max: 2 }) }),
  fc.record({ kind: fc.constant('night'), of: few, rows: fc.integer({ min: 1, max: 3 }) }),
  fc.record({ kind: fc.constant('part'), of: few, spans: fc.subarray([0, 1, 2, 3], { minLength: 1 }) }),
);

const traceId = (of) => String(of + 1).repeat(32);
const outcomeOf = (score) => (score ? 'passed' : 'failed');
/** Each regrade turns the grade over. */
const rewardOf = (regrade) => regrade % 2;

function filesOf(one, place) {
  const { kind, of } = one;
  if (kind === 'session') return { [`${place}/session.json`]: trajectory(`session-${of}`, one.replies) };
  if (kind === 'grade')
    return { [`${place}/grades.csv`]: csv('run_id,score', [[`session-${of}`, one.score]]) };
  if (kind === 'part') return { [`${place}/spans.json`]: tracePart(traceId(of), one.spans) };
  if (kind === 'night') {
    const rows = Array.from({ length: one.rows }, (_, row) => [`row-${row}`, 'owl', 1, row % 2]);
    return { [`${one.rows}/night-${of}.csv`]: csv('task,model,trial,score', rows) };
  }
  if (kind === 'attempt') {
    const slot = { key: `slot-${of}`, at: one.number };
    const run = { sourceId: `attempt-${of}-${one.number}`, task: `retried-${of}`, slot };
    return { [`${place}/runs.jsonl`]: { faultline: 1, run: { ...run, outcome: outcomeOf(one.number - 1) } } };
  }
  const trial = Object.entries(harborTrial(`job-${of}`, 'sort', rewardOf(one.regrade), one.regrade));
  return Object.fromEntries(trial.map(([path, content]) => [`${place}/${path}`, content]));
}

/** The runs that count, a line each. `items` are in the order in which they came. */
function expected(items) {
  const lines = [];
  for (const of of [0, 1]) {
    const all = (kind, field) =>
      items.filter((one) => one.kind === kind && one.of === of).map((one) => one[field]);
    const most = (kind, field) => Math.max(0, ...all(kind, field));
    const [replies, scores] = [most('session', 'replies'), all('grade', 'score')];
    if (replies > 0 || scores.length > 0) {
      const outcome = scores.length > 0 ? outcomeOf(scores.at(-1)) : 'unknown';
      lines.push(`session-${of} ${outcome} replies=${replies} regraded=${new Set(scores).size > 1}`);
    }
    const regrades = new Set(all('trial', 'regrade'));
    if (regrades.size > 0)
      lines.push(
        `sort ${outcomeOf(rewardOf(Math.max(...regrades)))} replies=1 regraded=${regrades.size > 1}`,
      );
    const attempt = most('attempt', 'number');
    if (attempt > 0) lines.push(`retried-${of} ${outcomeOf(attempt - 1)} replies=0 regraded=false`);
    for (let row = 0; row < most('night', 'rows'); row++)
      lines.push(`row-${row} ${outcomeOf(row % 2)} replies=0 regraded=false`);
    const spans = [...new Set<number>(all('part', 'spans').flat())];
    if (spans.length > 0)
      lines.push(`${traceId(of)} tokens=${spans.reduce((sum, at) => sum + SPAN_TOKENS[at], 0)}`);
  }
  return lines.sort();
}

function lineOf({ source, sourceId, task, outcome, spans, tokens, earlierGrades }: Run) {
  if (source.format === 'otlp') return `${sourceId} tokens=${tokens.input ?? 0}`;
  const replies = spans.filter(({ kind }) => kind === 'llm').length;
  return `${task ?? sourceId} ${outcome} replies=${replies} regraded=${earlierGrades.length > 0}`;
}

it('makes the same runs of any files, read as one bundle', () => {
  fc.assert(
    fc.property(fc.array(item, { minLength: 1, maxLength: 8 }), (items) => {
      const { runs, problems } = importTexts(
        Object.assign({}, ...items.map((one, at) => filesOf(one, `f${at}`))),
      );
      expect(problems).toEqual([]);
      expect(runs.map(lineOf).sort()).toEqual(expected(items));
    }),
  );
});

const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      upload: fc.uniqueArray(item, { minLength: 1, maxLength: 3, selector: ({ kind, of }) => kind + of }),
    }),
  },
  { weight: 2, arbitrary: fc.record({ remove: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ echo: fc.constantFrom('csv', 'bundle') }) },
);

/** Each case costs some seconds of a database, so there are a tenth as many as of other properties. */
const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns! / 10);

onEachDatabase(() => {
  async function stored(projectId) {
    const rows = await db().run.findMany({ where: { projectId, retriedAs: null }, select: { id: true } });
    const runs = await loadRuns(
      projectId,
      rows.map(({ id }) => id),
    );
    return [...runs.values()].map(lineOf).sort();
  }

  async function play(steps) {
    const projectId = randomUUID();
    await db().project.create({ data: { id: projectId, name: 'Test' } });
    const remove = (bundle) => removeBundle(bundle, { id: 'local', name: 'Local' }).then(() => workAll());
    const uploads = [];
    const check = async () =>
      expect(await stored(projectId)).toEqual(expected(uploads.flatMap(({ items }) => items)));
    for (const [at, { upload: items, remove: index, echo }] of steps.entries()) {
      if (items) {
        const files = Object.assign(
          { 'notes.md': `Upload ${at}` },
          ...items.map((one, n) => filesOf(one, `u${at}-${n}`)),
        );
        uploads.push({
          items,
          bundle: await uploadAndWork({ projectId, name: `${at}.tar` }, await tarOfFiles(files)),
        });
      } else if (uploads.length === 0) continue;
      else if (echo) {
        const lines = (echo === 'csv' ? exportCsv : exportBundle)(projectId, {});
        const bundle = await uploadAndWork({ projectId, name: 'export' }, await text(lines));
        expect(bundle).toMatchObject({ added: 0, problems: [] });
        await check();
        await remove(bundle);
      } else await remove(uploads.splice(index % uploads.length, 1)[0].bundle);
      await check();
    }
  }

  it(
    'keeps each attempt as one run, whatever the order and number of uploads',
    async () => {
      await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10, size: 'max' }), play), {
        numRuns,
        endOnFailure: true,
      });
    },
    180_000 * Math.ceil(numRuns / 10),
  );
});
