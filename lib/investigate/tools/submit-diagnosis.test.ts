import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isVerbatim } from '@/lib/trace/quote';
import type { Run } from '@/lib/trace/run';
import { investigating } from '@/test/investigator';
import { aRun } from '@/test/run-builder';
import { shownText } from '../shown-text';

const story = () =>
  aRun()
    .user('Write the mean of the prices to out.txt.')
    .shell('python -c "print(max(prices))" > out.txt', '\u001b[32mwrote\u001b[0m out.txt\r\nin 2 ms')
    .says('Done.')
    .artifact('verifier-output', 'The figure in out.txt is off by 12.');

const root = { role: 'root', spanId: 's1', quote: '"print(max(prices))"', why: 'The maximum is no mean.' };

async function submit(changes: object, run: Run = story().failed()) {
  const { call, casebook } = investigating([run]);
  const diagnosis = { side: 'model', mode: 'reasoning', summary: 'It took the maximum.', chain: [root] };
  const result = await call('submit_diagnosis', { runId: run.id, ...diagnosis, ...changes });
  const opened = (await casebook.open(run.id))!;
  return { ...result, run, attribution: opened.diagnosis.attribution!, analyses: opened.analyses };
}

describe('submit_diagnosis', () => {
  it('makes a judged attribution under the investigator’s name', async () => {
    const outcome = {
      role: 'outcome',
      artifact: 'verifier-output.txt',
      quote: 'off by 12',
      why: 'So it failed.',
    };
    const { isError, attribution, run } = await submit({ chain: [root, outcome], repair: 'Take the mean.' });
    expect(isError).toBe(false);
    expect(attribution).toMatchObject({
      side: 'model',
      mode: 'reasoning',
      basis: 'judged',
      investigator: 'reader',
      summary: 'It took the maximum.',
      repair: 'Take the mean.',
      root: { spanId: 's1' },
    });
    expect(attribution.chain.map(({ quote }) => [quote.text, isVerbatim(run, quote)])).toEqual([
      ['"print(max(prices))"', true],
      ['off by 12', true],
    ]);
  });

  it.each([
    [
      { chain: [{ ...root, quote: 'python -c "print(min(prices))"' }] },
      /nearest text there\npython -c "print\(max/,
    ],
    [{ chain: [{ ...root, spanId: 's2' }] }, /it stands in this span\ns1\n[^]*not stand there word for word/],
    [{ chain: [{ ...root, spanId: 's9' }] }, /chain\[0\]: No span has this id/],
    [{ chain: [{ ...root, spanId: null, artifact: 'log' }] }, /No artifact has this path/],
    [{ chain: [{ ...root, spanId: undefined, quote: 'out.txt' }] }, /Give the spanId or the artifact/],
    [{ chain: [{ ...root, quote: ' ' }] }, /The quote is empty/],
    [{ chain: [{ ...root, quote: 'python -c[…9…]out.txt' }] }, /marks a cut/],
    [{ chain: [{ ...root, quote: '> out.txt → wrote' }] }, /joins a call to its result/],
    [{ rootSpanId: 's9' }, /rootSpanId: no span has this id/],
    [{ chain: [] }, /exactly one link must have the role root/],
    [{ chain: [root, root] }, /exactly one link must have the role root/],
    [{ mode: 'sloppy' }, /no mode has this id\. The model’s modes are .*reasoning/],
    [{ side: 'grader' }, /reasoning is a mode of the model\. The grader’s modes are .*wrong-verdict/],
    [{ side: 'user' }, /side/],
  ])('refuses %j, says how to correct it, and stores nothing', async (changes, message) => {
    const { isError, text, analyses } = await submit(changes);
    expect({ isError, analyses }).toEqual({ isError: true, analyses: [] });
    expect(text).toMatch(message);
  });

  it.each([
    [{ spanId: '[s1]', quote: 'out.txt⏎in 2' }, 'out.txt\r\nin 2'],
    [{ spanId: 'span s1', quote: '[…]print(max(pri[…14…]' }, 'print(max(pri'],
    [{ spanId: null, artifact: '{verifier-output.txt}', quote: 'off by 12' }, 'off by 12'],
  ])('takes %j, as the tools show it', async (link, stored) => {
    const { attribution, run } = await submit({ chain: [{ ...root, ...link }] });
    expect(attribution.chain.map(({ quote }) => [quote.text, isVerbatim(run, quote)])).toEqual([
      [stored, true],
    ]);
  });

  it('takes a quote with no place, where one place alone holds it', async () => {
    const { attribution } = await submit({ chain: [{ ...root, spanId: null }] });
    expect(attribution).toMatchObject({ basis: 'judged', root: { spanId: 's1' } });
  });

  it('does not say of an ungraded run that it did not fail', async () => {
    const { text } = await submit({}, { ...story().passed(), outcome: 'unknown' });
    expect(text).toContain('outcome is not recorded');
  });

  it('says that a task which no span holds cannot be quoted', async () => {
    const run = story().failed({ taskText: 'Round it to cents.' });
    expect((await submit({ chain: [{ ...root, quote: 'to cents' }] }, run)).text).toContain(
      'the task’s text',
    );
  });

  it('keeps a refusal of many links within a small reply', async () => {
    const line = 'a long line of words '.repeat(20);
    const run = aRun().user('Count.').says(line).failed();
    const chain = Array.from({ length: 8 }, () => ({ ...root, quote: `${line.slice(0, 50)}[…3…]!` }));
    const input = { runId: run.id, side: 'model', mode: '?', summary: 'Wrong.', chain };
    const { text } = await investigating([run], { longestReply: 3000 }).call('submit_diagnosis', input);
    expect(text).toContain('chain[7]');
    expect(text.length).toBeLessThanOrEqual(3000);
  });

  it('gives two tasks one cause only where they share what failed', async () => {
    const causes = async (side: string, mode: string) => {
      const results = await Promise.all(
        ['mean', 'sum'].map((task) => submit({ side, mode }, story().failed({ task }))),
      );
      return new Set(results.map(({ attribution }) => attribution.cause?.signature)).size;
    };
    expect([await causes('model', 'reasoning'), await causes('harness', 'mistranslation')]).toEqual([2, 1]);
  });

  it('takes a step with no text as the root', async () => {
    const { attribution } = await submit({ rootSpanId: 's3' }, story().says('').says('Done again.').failed());
    expect(attribution).toMatchObject({ basis: 'judged', root: { spanId: 's3' } });
  });

  it('says whether the evidence that outranks it agrees', async () => {
    const run = story()
      .artifact('exception', 'OSError: [Errno 28] No space left on device')
      .errored({ ending: { kind: 'exception', name: 'OSError' } });
    expect((await submit({}, run)).text).toMatch(/^Stored, but the attribution stays with the environment/);
    expect((await submit({ side: 'environment', mode: 'sandbox-failure' }, run)).text).toMatch(
      /the same side/,
    );
  });

  it('refuses a run that passed', async () => {
    expect(await submit({}, story().passed())).toMatchObject({ isError: true, analyses: [] });
  });

  it('keeps an abstention, which leaves the run unexplained', async () => {
    const { attribution, analyses } = await submit({ side: 'undetermined', mode: null, chain: [] });
    expect(attribution.basis).toBe('elimination');
    expect(analyses).toMatchObject([{ body: { side: null, votes: [{ why: 'It took the maximum.' }] } }]);
  });

  it('takes any stretch of the text as it was shown, and stores the run’s own', async () => {
    const piece = fc.constantFrom('a', 'bc', ' ', '\n', '\r\n', '\r', '\u001b[1;31m', '\u0007', 'é');
    const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
    await fc.assert(
      fc.asyncProperty(text, text, text, async (before, within, after) => {
        const quoted = `x${within}y`;
        const run = aRun().user('Count.').says(`${before}${quoted}${after}`).failed();
        const { attribution } = await submit({ chain: [{ ...root, quote: shownText(quoted) }] }, run);
        expect(attribution.chain[0]?.quote.text).toBe(quoted);
      }),
    );
  });
});
