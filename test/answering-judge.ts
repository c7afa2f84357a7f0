import { ODD_LINE } from './odd-runs';
import { calls, type Script } from './scripted-judge';

export const LEDGER_QUESTION = 'Was the ledger behind?';

/** Reads the tool call of a `ledgerRun`, and answers yes where it has the odd line. */
export const answersLedger: Script = ({ told }) => {
  if (told.length === 1) return calls('read_steps', { spanIds: ['s2'] });
  const isBehind = told.slice(1).some((text) => text.includes(ODD_LINE));
  const said = isBehind ? { answer: 'yes', quote: ODD_LINE } : { answer: 'no', quote: 'connected' };
  return calls('answer_question', { ...said, spanId: 's2', why: 'The ledger says so.' });
};
