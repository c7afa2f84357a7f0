// All that the desk shows of a run, in one reply, so that the next case is there before it is asked for.
import { loadArtifact, loadSpan } from '@/lib/store/run-load';
import type { RunView } from '@/lib/store/run-view';
import { fieldText, type Quote } from '@/lib/trace/quote';
import type { Caller } from './caller';
import { viewFor } from './run-view';

const CONTEXT_LENGTH = 200;
const CONTEXT_LINES = 2;
const VERIFIER_LENGTH = 6000;
const MOST_TESTS = 5;

export interface QuoteContext {
  quote: Quote;
  before: string;
  after: string;
}

export interface DeskCase {
  view: RunView;
  /** What stands around each quote of the chain. */
  contexts: QuoteContext[];
  /** The failed tests, then the end of what the verifier printed or the runner caught. */
  verifier: { name: string; text: string; failedTest: boolean }[];
}

export async function deskCase(caller: Caller, id: string): Promise<DeskCase | null> {
  const view = await viewFor(caller, id);
  if (!view) return null;
  const projectId = caller.project.id;
  const contexts = (view.diagnosis.attribution?.chain ?? []).map(async ({ quote }) => {
    const span = quote.spanId === null ? null : await loadSpan(projectId, view.run.id, quote.spanId);
    const text =
      span && quote.field
        ? fieldText(span, quote.field)
        : (await loadArtifact(projectId, view.run.id, quote.artifact ?? ''))?.text;
    return contextOf(quote, text ?? '');
  });

  const { spans, artifacts } = view.run;
  const tests = spans
    .filter(({ role, status }) => role === 'test' && status === 'error')
    .slice(0, MOST_TESTS);
  const logs = artifacts.filter(
    ({ role, path, length }) =>
      length > 0 && (role === 'exception' || (role === 'verifier-output' && !/\.(json|xml)$/.test(path))),
  );
  const verifier = [
    ...tests.map(async ({ id: spanId, name }) => ({
      name,
      failedTest: true,
      text: (await loadSpan(projectId, view.run.id, spanId))?.error ?? '',
    })),
    ...logs.slice(0, 2).map(async ({ path }) => ({
      name: path,
      failedTest: false,
      text: (await loadArtifact(projectId, view.run.id, path))?.text ?? '',
    })),
  ];
  const outputs = (await Promise.all(verifier)).filter(
    ({ text, failedTest }, _, all) =>
      failedTest || !all.some((test) => test.failedTest && test.text.trim() === text.trim()),
  );
  return {
    view,
    contexts: await Promise.all(contexts),
    verifier: outputs.map((item) => ({
      ...item,
      text: item.text.slice(-VERIFIER_LENGTH).toWellFormed(),
    })),
  };
}

function contextOf(quote: Quote, text: string): QuoteContext {
  const before = text
    .slice(Math.max(0, quote.start - CONTEXT_LENGTH), quote.start)
    .split('\n')
    .slice(-CONTEXT_LINES);
  const after = text
    .slice(quote.end, quote.end + CONTEXT_LENGTH)
    .split('\n')
    .slice(0, CONTEXT_LINES);
  return { quote, before: before.join('\n').toWellFormed(), after: after.join('\n').toWellFormed() };
}
