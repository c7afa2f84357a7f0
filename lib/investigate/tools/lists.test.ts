import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildBoard } from '@/lib/scores/board';
import { groupRepairs } from '@/lib/scores/repairs';
import { OUTCOMES, type Run } from '@/lib/trace/run';
import { investigating } from '@/test/investigator';
import { aRun } from '@/test/run-builder';
import { allPages } from '@/test/tool-pages';

const worked = (id: string, fields: Partial<Run> = {}) =>
  aRun({ id, task: `task-${id}`, job: 'night', ...fields })
    .user('Write the mean of the prices to out.txt.')
    .shell('python mean.py > out.txt', 'wrote out.txt')
    .says('Done.')
    .artifact('verifier-output', 'The figure in out.txt is off by 12.');

const blaming = (runId: string, side: string, mode: string) => ({
  ...{ runId, side, mode, summary: 'The figure is off.', repair: 'Mend the figure.' },
  chain: [{ role: 'root', spanId: 's1', quote: 'wrote out.txt', why: 'It went wrong here.' }],
});

async function night() {
  const session = investigating([
    worked('a').passed(),
    worked('b').failed(),
    worked('c', { job: 'day' }).failed(),
    worked('d').failed(),
  ]);
  await session.call('submit_diagnosis', blaming('b', 'grader', 'wrong-verdict'));
  const text = async (name: string, input: object = {}) => (await session.call(name, input)).text;
  const [cause] = groupRepairs(buildBoard(await session.casebook.runs()).cells);
  return { ...session, text, causeId: cause!.id };
}

const idsIn = (text: string) => text.match(/^\w+(?= \| )/gm) ?? [];

describe('list_runs', () => {
  it('puts the unexplained first and the passes last, with the totals', async () => {
    const listed = await (await night()).text('list_runs');
    expect(idsIn(listed)).toEqual(['c', 'd', 'b', 'a']);
    expect(listed).toContain(
      'b | failed | grader/wrong-verdict (judged) | task=task-b job=night | job/trial | The figure',
    );
    expect(listed).toContain('4 runs: 1 passed, 3 failed. The lost, by blame: 1 grader, 2 unexplained.');
  });

  it('filters, and takes null and the empty text as no filter', async () => {
    const { text, causeId } = await night();
    const ids = async (input: object) => idsIn(await text('list_runs', input));
    expect(await ids({ blame: 'unexplained', job: 'night', suite: null, model: '' })).toEqual(['d']);
    expect(await ids({ basis: 'judged' })).toEqual(['b']);
    expect(await ids({ cause: causeId })).toEqual(['b']);
    expect(await text('list_runs', { cause: causeId, blame: 'model' })).toMatch(/^No run of this cause/);
    expect(await text('list_runs', { cause: 'none' })).toMatch(/^No cause has this id/);
    expect(await text('list_runs', { job: 'NIG' })).toContain('like it are\nnight\n');
    expect(await text('list_runs', { cursor: 'two' })).toMatch(/^This is no cursor/);
  });

  it('skips no run where those of the page before were diagnosed meanwhile', async () => {
    const { text } = await night();
    const asked = { blame: 'unexplained', limit: 1 };
    const cursor = /"cursor": "(.*)"/.exec(await text('list_runs', asked))![1];
    await text('submit_diagnosis', blaming('c', 'model', 'reasoning'));
    expect(idsIn(await text('list_runs', { ...asked, cursor }))).toEqual(['d']);
  });
});

describe('jobs and causes', () => {
  it('gives each job its counts, score and sides', async () => {
    expect(await (await night()).text('list_jobs')).toContain(
      'job=night | harness=harness model=model | 1 passed, 2 failed | 33.3% | 1 grader, 1 unexplained',
    );
  });

  it('gives a cause its points within the scope, and keeps the unexplained apart', async () => {
    const { text, causeId } = await night();
    expect(await text('list_causes')).toContain(
      `${causeId} | 25.0 | 1 run on 1 task | grader/wrong-verdict | open`,
    );
    expect(await text('list_causes', { job: 'night' })).toContain(`${causeId} | 33.3`);
    expect(await text('list_causes', { job: 'day' })).toMatch(/^No known cause is open\. 1 unexplained run/);
    expect(await text('list_causes', { side: 'model' })).toContain('leave out 1 cause');
  });

  it('reports an incident by ids, with no links', async () => {
    const { text, causeId } = await night();
    const report = await text('incident_report', { causeId, job: 'night' });
    expect(report).toMatch(/only job night[^]*Mend the figure[^]*\(run b\)[^]*\(span s1\)/);
    expect(report).not.toContain('](');
    expect(await text('incident_report', { causeId, job: 'day' })).toMatch(/^No cause has this id/);
  });
});

describe('the tools across runs', () => {
  const words = fc
    .tuple(fc.constantFrom('x', 'ab ', '😀', '|\n', '\u001b[1m.'), fc.constantFrom(1, 40, 800))
    .map(([piece, times]) => piece.repeat(times));
  const story = fc.record({ name: words, said: words, outcome: fc.constantFrom(...OUTCOMES) });

  it('keep to the room, and their pages miss and repeat nothing', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(story, { minLength: 1, maxLength: 25, size: 'max' }),
        words,
        async (stories, task) => {
          const runs = stories.map(({ name, said, outcome }, index) =>
            aRun({ id: `r${index}`, task, job: `j${index}-${name}`, suite: task, harness: name, model: name })
              .span('tool', name, { id: name, input: said, output: `pin ${said}` })
              .calls('write_file', { path: name, content: said }, 'ok')
              .says(said)
              .test(name, said)
              .ungraded({ outcome, trial: name, source: { path: name, format: 'test' } }),
          );
          const { casebook } = investigating(runs);
          const found = async (pattern: RegExp, name: string, input: object = {}) =>
            (await allPages(casebook, name, input)).join('\n').match(pattern)?.sort();
          const ids = runs.map(({ id }) => id).sort();
          expect(await found(/^r\d+(?= \|)/gm, 'list_runs')).toEqual(ids);
          expect(await found(/(?<= run )r\d+/g, 'search', { pattern: 'pin', context: 10 })).toEqual(ids);
          expect(await found(/(?<=^job=j)\d+/gm, 'list_jobs')).toEqual(ids.map((id) => id.slice(1)));
          await allPages(casebook, 'search', { runId: 'r0', pattern: '.', context: 10 });
          await allPages(casebook, 'other_runs', { runId: 'r0', otherId: ids.at(-1) });
          const causes = groupRepairs(buildBoard(await casebook.runs()).cells);
          const listed = await found(/^[0-9a-f]{20}(?= \|)/gm, 'list_causes');
          expect(listed ?? []).toEqual(causes.map(({ id }) => id).sort());
          for (const { id } of causes) await allPages(casebook, 'incident_report', { causeId: id });
        },
      ),
      { numRuns: 8 },
    );
  });
});
