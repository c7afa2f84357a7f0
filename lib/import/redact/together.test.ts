import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { diagnoseAll } from '@/lib/diagnose/engine';
import { wording } from '@/lib/facts/text/signature';
import { withoutTags } from '@/lib/trace/marks';
import { aRun } from '@/test/run-builder';
import { finishRun } from '../finish/run';
import { createScrubber } from '../finish/scrub';
import { assembleTrace } from '../tracing/assemble';
import { redactRawSpans } from '../tracing/redact-raw';

const scrub = createScrubber();
const key = (seed) => `sk-${`${seed}q7Zp2Xv9`.repeat(4)}`;
const saying = (texts, id = 'a') =>
  texts.reduce((run, text) => run.says(text), aRun({ id }).user('Log in')).failed();
const said = (run) => run.spans.flatMap(({ kind, output }) => (kind === 'llm' ? [output] : []));
const marks = (texts, id?) => said(scrub.run(saying(texts, id))).map((text) => /\[.*\]/.exec(text)?.[0]);

describe('in one run', () => {
  it('two secrets read as equal just where they are', () => {
    const secret = fc.constantFrom('hunter2', 'hunter3', 'swordfish', 'letmein', key('a'), key('b'));
    const place = fc.constantFrom('PASSWORD=%', '{"password":"%"}', 'db://bot:%@host', '<pwd>%</pwd>');
    fc.assert(
      fc.property(fc.array(fc.tuple(secret, place), { minLength: 2 }), (uses) => {
        const shown = marks(uses.map(([value, text]) => text.replace('%', value)));
        const values = uses.map(([value]) => value);
        expect(shown).not.toContain(undefined);
        expect(shown.map((mark) => shown.indexOf(mark))).toEqual(values.map((one) => values.indexOf(one)));
      }),
      { numRuns: 30 },
    );
  });

  it('a secret is hidden where it has no name too, unless it is a plain word', () => {
    const texts = ['expected Tr0ub4dor in postgres', 'A_PASSWORD=Tr0ub4dor B_PASSWORD=postgres'];
    const [bare, named] = said(scrub.run(saying(texts)));
    expect(withoutTags(bare)).toBe('expected [REDACTED] in postgres');
    expect(named).toContain(`A_PASSWORD=${bare.split(' ')[1]} `);
  });

  it('a longer word that starts with a secret is another secret', () => {
    const [longer, named] = said(scrub.run(saying(['Tr0ub4dor99', 'PASSWORD=Tr0ub4dor'])));
    expect([withoutTags(longer), named.includes(longer)]).toEqual(['[REDACTED]', false]);
  });

  it('a second redaction changes nothing, and a new pattern takes no number that is in use', () => {
    const once = scrub.run(saying(['badge-7', 'PASSWORD=hunter2']));
    expect(scrub.run(once)).toEqual(once);
    const [badge, password] = said(createScrubber([/badge-\d/]).run(once));
    expect([withoutTags(badge), password.includes(badge)]).toEqual(['[REDACTED]', false]);
  });

  it('calls that each try another password are no loop', () => {
    const trying = (passwords) =>
      passwords
        .reduce(
          (run, password) => run.shell(`mysql -u root -p${password} shop`, 'ERROR 1045: Access denied', 1),
          aRun().user('Log in'),
        )
        .failed();
    const checksOf = (run) => diagnoseAll([run])[0].findings.map(({ check }) => check);
    const [varied, same] = [(at) => `hunter${at}`, () => 'hunter2'].map((password) =>
      trying(Array.from({ length: 8 }, (_, at) => password(at))),
    );
    expect(checksOf(same)).not.toEqual(checksOf(varied));
    expect([same, varied].map((run) => checksOf(scrub.run(run)))).toEqual([same, varied].map(checksOf));
  });
});

describe('between runs', () => {
  it('a key reads the same, and another key or password never does', () => {
    const texts = (seed, password) => [key('a'), key(seed), `PASSWORD=${password}`];
    const [first, second] = [marks(texts('b', 'hunter2'), 'a'), marks(texts('c', 'hunter3'), 'b')];
    expect(first.map((mark, at) => mark === second[at])).toEqual([true, false, false]);
  });

  it('one error has one signature, whichever secret it names', () => {
    const [one, other] = ['a', 'b'].map((seed) => wording(scrub.text(`Incorrect API key ${key(seed)}`)));
    expect(one).toBe(other);
  });
});

it.each(['PASSWORD=%', 'Authorization: Bearer %', 'use sk-%-master-key1a2b3c'])(
  'a mark owes nothing to a secret that could be guessed, in %s',
  (text) => {
    const [one, other] = ['hunter2', 'hunter3'].map((guess) => text.replace('%', guess));
    expect(marks([one])).toEqual([expect.any(String)]);
    expect([marks([one]), scrub.text(one)]).toEqual([marks([other]), scrub.text(other)]);
  },
);

it('another process gives other drafts, and the same run', async () => {
  vi.resetModules();
  const other = (await import('../finish/scrub')).createScrubber();
  const run = saying(['PASSWORD=hunter2']);
  const password = (change) => change('PASSWORD=hunter2');
  expect(other.drafts(password)).not.toBe(scrub.drafts(password));
  expect(other.run(run)).toEqual(scrub.run(run));
});

it('spans that were redacted one by one, or all at once, make the run that their file does', () => {
  const spans = ['hunter2', 'hunter3', 'hunter2'].map((password, at) => ({
    ...{ traceId: 't', id: `s${at}`, parentId: at ? 's0' : null, name: 'GET', startedAt: at, endedAt: 9 },
    ...{ failed: false, statusMessage: null, events: [], resource: {} },
    attributes: {
      'http.request.header.authorization': [`Basic ${btoa(`bot:${password}`)}`],
      'http.response.header.set-cookie': [`sid=${password}x; Path=/`],
      'db.connection_string': `Server=db;Pwd=${password};`,
    },
  }));
  const runOf = (raw) => finishRun(assembleTrace(raw, 'a.json'), { path: 'a.json', format: 'otlp' });
  for (const kept of [spans.flatMap((span) => redactRawSpans([span], scrub)), redactRawSpans(spans, scrub)]) {
    expect(JSON.stringify(kept)).not.toMatch(/hunter|Ym90/);
    expect(runOf(kept)).toEqual(runOf(spans));
  }
});
