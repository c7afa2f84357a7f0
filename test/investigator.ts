import { memoryCasebook } from '@/lib/investigate/memory-casebook';
import { callTool, type Session } from '@/lib/investigate/tool';
import { TOOLS } from '@/lib/investigate/tools/all';
import type { Run } from '@/lib/trace/run';

/** The tools on these runs: `await investigating([run]).call('brief', { runId: run.id })`. */
export function investigating(runs: Run[], rest: Partial<Session> = {}) {
  const session = { casebook: memoryCasebook({ runs }), investigator: 'reader', ...rest };
  const call = (name: string, input: object = {}) =>
    callTool(
      TOOLS.find((each) => each.name === name)!,
      input,
      session,
    );
  return { ...session, call };
}
