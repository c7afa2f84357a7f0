// Small files that each say something of an attempt, for tests of which of them make one run.
import { tarOfTexts } from '@/lib/export/tar';
import { jsonText } from '@/lib/import/json';
import { atifTrajectory, trialConfig, trialFiles, trialResult } from './harbor-trial';
import { agent, asks, chat, otlpRequest, returns, says, tool } from './otlp-requests';

export type Files = Record<string, string | object>;

export async function tarOfFiles(files: Files) {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : jsonText(content),
  ]);
  return new Uint8Array(await tarOfTexts(Object.fromEntries(texts)).arrayBuffer());
}

/** An ungraded trajectory of this many replies. */
export function trajectory(sessionId: string, replies = 1) {
  const steps = Array.from({ length: replies }, (_, step) => ({ message: `Step ${step} of ${sessionId}.` }));
  return atifTrajectory([{ source: 'user', message: 'Sort it.' }, ...steps], { session_id: sessionId });
}

export function csv(header: string, rows: unknown[][]) {
  return `${[header, ...rows].join('\n')}\n`;
}

/** A trial in the folder jobs/nightly, whatever its job. Regrade number 1 and up grade it again, each a day later. */
export function harborTrial(job: string, task: string, reward: number, regrade = 0) {
  const [original, name] = [`${task}__a`, regrade ? `${task}__r${regrade}` : `${task}__a`];
  const folder = regrade ? `jobs/regrade-${regrade}` : 'jobs/nightly';
  const source = {
    action: 'regrade',
    type: 'local',
    trial_id: `${job}-${original}`,
    path: `jobs/nightly/${original}`,
  };
  const config = trialConfig({
    trial_name: name,
    trials_dir: folder,
    job_id: regrade ? `${job}-regrade-${regrade}` : job,
    ...(regrade && { source_trial: source }),
  });
  const at = (minute: number) => `2026-02-0${3 + regrade}T10:0${minute}:00Z`;
  const result = trialResult({
    id: `${job}-${name}`,
    task_name: task,
    trial_name: name,
    config,
    verifier_result: { rewards: { reward } },
    verifier: { started_at: at(8), finished_at: at(9) },
    finished_at: at(9),
  });
  const files = {
    'config.json': config,
    'result.json': result,
    'agent/trajectory.json': trajectory(`${job}-${task}`),
  };
  return trialFiles(files, `${folder}/${name}`);
}

const [ASKED, CALL] = [says('user', 'What is in it?'), asks('c1', 'list', {})];

const TRACE_SPANS = [
  agent('a', { from: 0 }),
  chat('b', 'a', { from: 1, sent: [ASKED], reply: CALL, tokens: [1, 5] }),
  tool('c', 'a', 'list', { from: 2, callId: 'c1', args: {}, result: 'one.txt' }),
  chat('d', 'a', {
    from: 3,
    sent: [ASKED, CALL, returns('c1', 'one.txt')],
    reply: says('assistant', 'One file.'),
    tokens: [10, 5],
  }),
];

/** The input tokens of each span of `tracePart`'s trace. */
export const SPAN_TOKENS = [0, 1, 0, 10];

/** Those of a trace's four spans, as OTLP. The first is the root. */
export function tracePart(traceId: string, spans = [0, 1, 2, 3]) {
  return otlpRequest(spans.map((at) => ({ ...TRACE_SPANS[at], trace: traceId })));
}
