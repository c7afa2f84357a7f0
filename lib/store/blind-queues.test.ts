import fc from 'fast-check';
import { expect, it } from 'vitest';
import { queueSchema } from '@/lib/review/queue';
import { crashedRuns } from '@/test/crashed-runs';
import { acting } from '@/test/reviews';
import { onEachDatabase, uploadAndWork } from '@/test/store';
import { db } from './connection';
import { findProject } from './projects';
import { listHiddenRuns } from './review-cases';
import { markRevealed } from './review-circumstances';
import { loadAgreement } from './review-figures';
import { takeCases, takeSchema } from './review-leases';
import { removeQueue, saveQueue } from './review-queues';
import { addReview, withdrawReviews } from './reviews';

const PAIR = ['ada', 'bo'];

onEachDatabase((context) => {
  const project = async () => (await findProject(context.projectId))!;
  const hidden = async (by) => [...(await listHiddenRuns(await project(), by))].sort();
  const take = async (by, queue, options = {}) =>
    (await takeCases(acting(context, by), queue, takeSchema.parse(options)))!;
  const review = (by, id, side, rest = {}) =>
    addReview(acting(context, by), id, { decision: 'override', side, ...rest });
  /** As someone who was shown no attribution. */
  const answer = (by, id, side) => review(by, id, side, { attributionId: null });
  const undo = (by, { review }) => withdrawReviews(acting(context, by), review.id);
  const save = async (settings = {}, id = undefined) => {
    const blind = { name: 'q', blind: true, assignees: PAIR, reviewsPerRun: 2, ...settings };
    return (await saveQueue(acting(context), queueSchema.parse(blind), id))!.id;
  };

  it('saves a corrected answer, as blind unless the run was opened in between', async () => {
    await uploadAndWork(context, crashedRuns(1));
    const id = await save({ assignees: ['ada'], reviewsPerRun: 1 });
    await undo('ada', await answer('ada', 'crash-0', 'owner'));
    const corrected = await answer('ada', 'crash-0', 'grader');
    expect(corrected).toMatchObject({ review: { side: 'grader', blind: true } });
    expect((await take('ada', id)).progress).toMatchObject({ remaining: 0, short: 0 });

    await markRevealed(context.projectId, 'crash-0', 'ada');
    await undo('ada', corrected);
    expect(await answer('ada', 'crash-0', 'model')).toMatchObject({
      review: { side: 'model', blind: false },
    });
    expect((await take('ada', id)).progress).toMatchObject({ remaining: 0, short: 1 });
    expect(await hidden('ada')).toEqual([]);
  });

  it('waits for each assignee through others’ reviews, leases and adjudications, and compares only theirs', async () => {
    await uploadAndWork(context, crashedRuns(1));
    const id = await save({ reviewsPerRun: 1, assignees: ['cy'] });
    await answer('cy', 'crash-0', 'model');
    const pair = await save();
    await answer('ada', 'crash-0', 'owner');
    expect((await take('bo', 'disputes', { count: 0 })).progress.total).toBe(0);
    expect((await take('di', 'disputes')).cases).toHaveLength(1);
    expect((await take('bo', pair)).cases).toHaveLength(1);
    await review('di', 'crash-0', 'grader', { adjudicate: true });
    expect([await hidden('bo'), (await take('bo', pair)).progress.remaining]).toEqual([['crash-0'], 1]);

    expect(await answer('bo', 'crash-0', 'owner')).toMatchObject({ review: { blind: true } });
    expect((await take('cy', id)).progress.remaining).toBe(0);
    expect((await loadAgreement(await project())).blindQueues).toMatchObject([
      { id: pair, confusion: [{ row: 'owner', column: 'owner', runs: 1 }] },
    ]);
  });

  it('keeps the answers of an assignee who is replaced', async () => {
    await uploadAndWork(context, crashedRuns(2));
    const id = await save();
    await answer('ada', 'crash-0', 'owner');
    await answer('bo', 'crash-0', 'owner');
    await save({ assignees: ['ada', 'cy'] }, id);
    expect([await hidden('bo'), await hidden('cy')]).toEqual([[], ['crash-1']]);
  });

  it('hides and deals just what an assignee has not answered, and can be finished, whatever happens', async () => {
    const runs = ['crash-0', 'crash-1'];
    await uploadAndWork(context, crashedRuns(runs.length));
    const step = fc.record({
      action: fc.constantFrom('deal', 'answer', 'undo', 'skip', 'outsider', 'outsider holds', 'expiry'),
      by: fc.constantFrom(...PAIR),
      run: fc.constantFrom(...runs),
      side: fc.constantFrom('model', 'harness', 'grader'),
    });

    async function play(steps) {
      const id = await save();
      const answers = new Map();
      const waiting = (by) => runs.filter((run) => !answers.has(by + run));
      const actions = {
        deal: ({ by }) => take(by, id),
        async answer({ by, run, side }) {
          if (answers.has(by + run)) return;
          answers.set(by + run, await answer(by, run, side));
          expect(answers.get(by + run)).toMatchObject({ review: { side, blind: true } });
        },
        async undo({ by, run }) {
          if (answers.has(by + run)) await undo(by, answers.get(by + run));
          answers.delete(by + run);
        },
        skip: ({ by, run }) => take(by, id, { skip: run }),
        outsider: ({ by, run, side }) => review(`not ${by}`, run, side),
        'outsider holds': () => take('cy', 'all', { count: 2 }),
        expiry: () => db().lease.updateMany({ where: { run: context }, data: { expiresAt: new Date(0) } }),
      };
      for (const each of steps) {
        await actions[each.action](each);
        for (const by of PAIR) expect(await hidden(by)).toEqual(waiting(by));
      }

      for (const by of PAIR) {
        const { cases } = await take(by, id, { count: 5, unskip: true });
        expect(cases.map((item) => item.id).sort()).toEqual(waiting(by));
        for (const run of waiting(by)) await actions.answer({ by, run, side: 'owner' });
        expect(await hidden(by)).toEqual([]);
      }
      const sides = runs.map((run) => PAIR.map((by) => answers.get(by + run).review.side));
      const differ = sides.filter(([first, second]) => first !== second).length;
      expect((await take('ada', id)).progress).toMatchObject({
        remaining: differ,
        disputed: differ,
        short: 0,
      });
      const { amongReviewers, blindQueues } = await loadAgreement(await project());
      const compared = amongReviewers.confusion.flatMap(({ row, column, runs }) =>
        Array(runs).fill([row, column]),
      );
      expect(compared.flat().sort()).toEqual(sides.flat().sort());
      expect(blindQueues).toMatchObject([amongReviewers]);

      await db().review.deleteMany({ where: { run: context } });
      await db().lease.deleteMany({ where: { run: context } });
      await removeQueue(acting(context), id);
    }
    // Each sequence is some hundred queries, so it takes a twentieth of the usual number.
    const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns! / 20);
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 14 }), play), {
      numRuns,
      endOnFailure: true,
    });
  });
});
