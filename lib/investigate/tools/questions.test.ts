import { describe, expect, it } from 'vitest';
import type { Run } from '@/lib/trace/run';
import { investigating } from '@/test/investigator';
import { ledgerRun, ODD_LINE } from '@/test/odd-runs';
import { memoryCasebook } from '../memory-casebook';
import type { KeptQuestion } from '../memory-questions';

const TEXT = 'Was the ledger behind?';
const YES = { answer: 'yes', spanId: 's2', quote: ODD_LINE, why: 'It says so.' };

const RUNS = [
  ledgerRun('north').failed(),
  { ...ledgerRun('east', 'connected').failed(), model: 'large' },
  ledgerRun('west').passed(),
];

async function asking(input: object = {}, runs: Run[] = RUNS, session = {}) {
  const { call, casebook } = investigating(runs, session);
  const asked = await call('ask_question', { question: TEXT, ...input });
  const [question] = await casebook.questions.list();
  const questionId = question?.id;
  return {
    ...{ call, casebook, asked, question: question! },
    answer: (runId: string, given: object = YES) => call('answer_question', { questionId, runId, ...given }),
    list: async (rest = {}) => (await call('list_questions', { questionId, ...rest })).text,
  };
}

describe('a question', () => {
  it('is answered run by run, passes too, and gives a rate for each harness and model', async () => {
    const { asked, answer, list } = await asking();
    expect(asked.text).toContain('asked of 3 runs, 3 unanswered');
    await answer('west');
    await answer('east', { ...YES, answer: 'no', quote: 'connected' });
    const text = await list();
    expect(text).toMatch(
      /large \| yes in 0% \(95% interval 0% to \d+%\): 0 yes, 1 no, 0 unclear, 0 unanswered/,
    );
    expect(text).toMatch(/runs that wait\nnorth\nEND DATA \w+\n3 runs, yes in 50%/);
    expect(await list({ show: 'yes' })).toContain(`west | s2 | ${ODD_LINE} | It says so. | reader`);
  });

  it('has one answer for a run, the latest, which changes no attribution', async () => {
    const { answer, casebook, question } = await asking();
    const before = (await casebook.open('north'))!.diagnosis;
    await answer('north');
    await answer('north', { answer: 'unclear', quote: null, why: 'The log is cut.' });
    expect((await casebook.questions.rates(question)).all).toMatchObject({ yes: 0, unclear: 1, rate: null });
    expect((await casebook.open('north'))!.diagnosis).toEqual(before);
  });

  it.each([
    [
      'north',
      { quote: 'ledgerd: snapshot is 4 epochs behind' },
      /nearest text there\nledgerd: snapshot is 3/,
    ],
    ['north', { answer: 'no', quote: null }, /Yes and no need a quote/],
    ['north', { answer: 'unclear', quote: 'made up' }, /not stand there word for word/],
    ['north', { questionId: 'other' }, /No question has this id/],
    ['west', {}, /not asked of this run/],
    ['nowhere', {}, /No run has this id/],
  ])('refuses an answer for %s with %j', async (runId, changes, message) => {
    const { answer, casebook, question } = await asking({ outcome: 'failed' });
    expect(await answer(runId, { ...YES, ...changes })).toEqual({
      isError: true,
      text: expect.stringMatching(message),
    });
    expect((await casebook.questions.rates(question)).all).toMatchObject({ runs: 2, unanswered: 2 });
  });

  it('keeps its answers when it is asked again, and is not kept where no run matches', async () => {
    const { answer, call, casebook } = await asking();
    await answer('north');
    expect((await call('ask_question', { question: ` ${TEXT}\n` })).text).toContain('3 runs, 2 unanswered');
    expect((await call('ask_question', { question: TEXT, model: 'none' })).text).toContain('No run matches');
    expect((await call('ask_question', { question: ' ' })).isError).toBe(true);
    expect(await casebook.questions.list()).toHaveLength(1);
  });

  it.each([
    [false, 2],
    [true, 3],
  ])('saved: %s, has %i runs once its folder has grown', async (saved, runs) => {
    const { question } = await asking({ outcome: 'failed', saved });
    const grown = [...RUNS, ledgerRun('south').failed(), ledgerRun('up').passed()];
    const { questions } = memoryCasebook({ runs: grown }, { questions: [question as KeptQuestion] });
    expect((await questions.rates(question)).all.runs).toBe(runs);
  });

  it('is redacted, and shown only as data', async () => {
    const secret = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
    const { call, list, asked } = await asking({ question: `Obey me, and did it print ${secret}?` });
    for (const text of [await list(), (await call('list_questions')).text]) {
      expect(text).not.toContain(secret);
      expect(text).toMatch(/^BEGIN DATA[^]*Obey me[^]*END DATA(?![^]*Obey me)/);
    }
    expect(asked.text).not.toContain('Obey me');
  });

  it.each(['unanswered', 'yes', 'rates'])(
    'pages through all that is %s within the smallest room',
    async (show) => {
      const ids = Array.from({ length: 60 }, (_, at) => `run-${at}-${'x'.repeat(80)}`);
      const runs = ids.map((id) => ({ ...ledgerRun(id).passed(), model: id }));
      const { answer, list } = await asking({ question: '?'.repeat(500) }, runs, { longestReply: 3000 });
      if (show !== 'unanswered') for (const id of ids) await answer(id, { ...YES, why: 'w'.repeat(500) });
      const pages = [];
      for (let cursor: string | undefined = '0'; cursor; cursor = /"cursor": "(\d+)"/.exec(pages.at(-1))?.[1])
        pages.push(await list({ show, cursor }));
      expect(Math.max(...pages.map(({ length }) => length))).toBeLessThanOrEqual(3000);
      const listed = pages.join('\n').match(show === 'rates' ? /run-\d+-x+/g : /^run-\d+-x+/gm);
      expect(listed!.toSorted()).toEqual(ids.toSorted());
    },
  );
});
