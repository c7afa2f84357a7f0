import { describe, expect, it } from 'vitest';
import { grows } from '@/test/growth';
import {
  atifCall,
  atifTrajectory,
  exceptionInfo,
  TRIAL,
  trialConfig,
  trialFiles,
  trialResult,
} from '@/test/harbor-trial';
import { importTexts, jsonLines } from '@/test/import-files';
import { importRun } from '@/test/span-story';
import { sketch, testsOf, toolsOf } from '@/test/span-tree';

const PROMPT = { source: 'user', message: 'Sort the ledger by date.' };
const SORT = atifCall('c1', 'sort ledger.csv', 'done', {
  metrics: { prompt_tokens: 90, completion_tokens: 7 },
});
const LAUNCH = `quill --max-turns 30 --prompt 'Sort Kim'"'"'s ledger.' 2>&1 | tee /logs/agent/quill.txt`;

const withResult = (fields: object, files = {}) =>
  importRun(trialFiles({ 'result.json': trialResult(fields), ...files }));

describe('a Harbor trial', () => {
  it('has its phases, with the commands, trajectory and tests below them', () => {
    const run = importRun({
      'nightly/config.json': { job_name: 'nightly' },
      'nightly/result.json': { n_total_trials: 40, stats: {} },
      ...trialFiles({
        'agent/setup/return-code.txt': '0',
        'agent/setup/stdout.txt': '\u001b[32minstalled\u001b[0m',
        'agent/command-0/command.txt': LAUNCH,
        'agent/command-0/return-code.txt': '137',
        'agent/command-0/stdout.txt': 'starting',
        'agent/quill.txt': 'starting',
        'agent/trajectory.json': atifTrajectory([PROMPT, SORT]),
        'verifier/reward.txt': '0',
        'verifier/test-stdout.txt': '1 failed',
        'verifier/ctrf.json': {
          results: { tests: [{ name: 'order', status: 'failed', trace: 'E  assert 2 < 1' }] },
        },
      }),
    });
    expect(run).toMatchObject({
      source: { path: TRIAL, format: 'harbor' },
      suite: 'ledger-bench',
      job: 'nightly',
      task: 'sort-ledger',
      taskRevision: 'c0ffee',
      taskText: PROMPT.message,
      harness: 'quill',
      harnessVersion: '1.4.0',
      model: 'acme/owl-2',
      outcome: 'failed',
      score: 0,
      tokens: { input: 90, cached: null, output: 7 },
      environment: { sandbox: 'docker', max_turns: '30' },
    });
    expect(sketch(run)).toEqual([
      'sandbox',
      'install',
      '  command',
      'agent',
      '  command error',
      '  user',
      '  llm',
      '    tool unknown',
      'verifier',
      '  test error',
    ]);
    expect(toolsOf(run)[0]?.source).toEqual({ file: 'agent/trajectory.json', index: 1 });
    expect(testsOf(run)[0]?.error).toBe('E  assert 2 < 1');
    expect(run.artifacts.map(({ role, spanId, text }) => [role, spanId, text]).slice(0, 5)).toEqual([
      ['install-log', 'phase-install', '\u001b[32minstalled\u001b[0m'],
      ['runner-log', 'command-0', '137'],
      ['harness-log', 'phase-agent', 'starting'],
      ['reward', 'phase-verifier', '0'],
      ['verifier-output', 'phase-verifier', '1 failed'],
    ]);
  });

  it.each([
    ['SandboxBuildFailedError', { agent_setup: null, agent_execution: null, verifier: null }, '', 'sandbox'],
    ['NonZeroAgentExitCodeError', { agent_execution: null, verifier: null }, '', 'install'],
    ['NonZeroAgentExitCodeError', {}, '', 'agent'],
    ['RuntimeError', {}, '  File "trial.py", line 9, in _execute_agent\n', 'agent'],
    ['RewardFileNotFoundError', {}, '', 'verifier'],
  ])('puts a %s in the phase where it fell', (type, timings, traceback, phase) => {
    const run = withResult({
      ...timings,
      ...exceptionInfo(type, 'It broke', traceback),
      verifier_result: null,
    });
    expect(run.spans.filter(({ status }) => status === 'error')).toMatchObject([
      { role: phase, error: 'It broke' },
    ]);
    expect(run).toMatchObject({ outcome: 'errored', score: null, ending: { kind: 'exception', name: type } });
  });

  it('can pass with an exception, and learns its time limit from it', () => {
    const timeout = exceptionInfo('AgentTimeoutError', 'Agent execution timed out after 360.0 seconds');
    expect(withResult({ ...timeout, verifier_result: { rewards: { reward: 1 } } })).toMatchObject({
      outcome: 'passed',
      ending: { kind: 'timeout' },
      environment: { agent_timeout_sec: '360' },
    });
  });

  it('never started its agent where the check before it failed', () => {
    const run = withResult(
      { ...exceptionInfo('InitialStateError', 'Not ready'), verifier: null, verifier_result: null },
      { 'agent/quill/initial-test-stdout.txt': 'port closed' },
    );
    expect(sketch(run)).toEqual(['sandbox', 'install', 'precheck error', 'agent skipped']);
    expect(run.artifacts[0]).toMatchObject({ role: 'precheck-log', spanId: 'phase-precheck' });
  });

  it('takes its commands and its task from trial.log', () => {
    const log = `Running command: pip install quill\nCommand outputs captured\nRunning command: ${LAUNCH}\nCommand failed\n`;
    const run = withResult(
      exceptionInfo('NonZeroAgentExitCodeError', `Command failed (exit 143): ${LAUNCH}\nstdout: None`),
      { 'trial.log': log },
    );
    expect(run.spans.filter(({ role }) => role === 'command')).toMatchObject([
      { parentId: 'phase-install', input: 'pip install quill', exitCode: 0 },
      { parentId: 'phase-agent', exitCode: 143 },
    ]);
    expect(run.taskText).toBe("Sort Kim's ledger.");
  });

  it.each([
    [{ reward: 0.75 }, 0.75, 'failed'],
    [{ accuracy: 1 }, 1, 'passed'],
    [{ style: 0, reward: 1 }, 1, 'passed'],
    [{ style: 1, speed: 0.5, seconds: 41 }, null, 'unknown'],
    [{ reward: null, style: 1 }, null, 'errored'],
    [{ reward: 37.5 }, 37.5, 'unknown'],
    [{ seconds: 41, bytes: 900 }, null, 'unknown'],
  ])('scores the rewards %j as %s', (rewards, score, outcome) => {
    expect(withResult({ verifier_result: { rewards } })).toMatchObject({
      score,
      outcome,
      scores: Object.entries(rewards).map(([name, value]) => ({ name, value })),
    });
  });

  it('has no outcome where the verifier was switched off', () => {
    const config = trialConfig({ verifier: { disable: true } });
    expect(withResult({ config, verifier: null, verifier_result: null }).outcome).toBe('unknown');
  });

  it.each([
    [
      { n_input_tokens: 0, n_cache_tokens: 0, n_output_tokens: 800 },
      { input: null, cached: null, output: null },
    ],
    [
      { n_input_tokens: 10, n_cache_tokens: 90, n_output_tokens: 5 },
      { input: 100, cached: 90, output: 5 },
    ],
    [
      { n_input_tokens: 100, n_cache_tokens: 90, n_output_tokens: 5 },
      { input: 100, cached: 90, output: 5 },
    ],
  ])('reads the token counts %j', (agent_result, tokens) => {
    expect(withResult({ agent_result }).tokens).toEqual(tokens);
  });

  it('finds the version among log lines', () => {
    const version = '09:15:02.120 DEBUG reading settings\n2.0.3\n09:15:02.391 DEBUG done';
    expect(withResult({ agent_info: { name: 'quill', version } }).harnessVersion).toBe('2.0.3');
  });

  it('moves local times to the clock of its tests', () => {
    const verifier = { started_at: '2026-02-03T05:08:00', finished_at: '2026-02-03T05:09:00' };
    const tests = [{ name: 'order', status: 'passed', start: Date.parse('2026-02-03T10:08:20Z') / 1000 }];
    const run = withResult(
      { started_at: '2026-02-03T05:00:00', verifier },
      { 'verifier/ctrf.json': { results: { tests } } },
    );
    expect(run.startedAt).toBe(Date.parse('2026-02-03T10:00:00Z'));
  });

  it('has the phases of each step of a multi-step task', () => {
    const { agent_execution, verifier } = trialResult();
    const run = withResult(
      {
        agent_execution: null,
        verifier: null,
        step_results: ['plan', 'build'].map((step_name) => ({ step_name, agent_execution, verifier })),
      },
      {
        'steps/plan/agent/trajectory.json': atifTrajectory([SORT]),
        'steps/build/agent/trajectory.json': atifTrajectory([SORT]),
      },
    );
    const step = ['agent', '  llm', '    tool unknown', 'verifier'];
    expect(sketch(run)).toEqual(['sandbox', 'install', ...step, ...step]);
    expect(run.tokens.input).toBe(180);
  });
});

describe("a harness's own log", () => {
  const events = [
    { type: 'thread.started', thread_id: 't' },
    {
      type: 'item.completed',
      item: { id: 'i0', type: 'command_execution', command: 'ls', aggregated_output: 'a', exit_code: 0 },
    },
    { type: 'error', message: 'No credit left' },
  ];

  it('stands in for hollow ATIF, and only its errors and plain lines are kept', () => {
    const run = importRun(
      trialFiles({
        'agent/trajectory.json': atifTrajectory([PROMPT]),
        'agent/codex.txt': `WARN slow disk\n${jsonLines(events)}`,
      }),
    );
    expect(toolsOf(run)).toMatchObject([
      { input: 'ls', parentId: 'phase-agent', source: { file: 'agent/codex.txt' } },
    ]);
    expect(run.artifacts[0]?.text).toBe(`WARN slow disk\n${JSON.stringify(events[2])}`);
  });

  it('counts once where the harness left it twice', () => {
    const log = jsonLines(events);
    expect(
      toolsOf(importRun(trialFiles({ 'agent/codex.txt': log, 'agent/command-1/stdout.txt': log }))),
    ).toHaveLength(1);
  });

  it('gives way to ATIF that has steps, and adds only the error that ended the run', () => {
    const run = importRun(
      trialFiles({ 'agent/trajectory.json': atifTrajectory([SORT]), 'agent/codex.txt': jsonLines(events) }),
    );
    expect(toolsOf(run).map(({ id }) => id)).toEqual(['c1']);
    expect(run.spans.filter(({ error }) => error)).toMatchObject([
      { kind: 'llm', error: 'No credit left', parentId: 'phase-agent' },
    ]);
  });
});

describe('a damaged or unfinished trial', () => {
  it.each(['agent/trajectory.json', 'verifier/ctrf.json', 'config.json'])(
    'comes in with a broken %s, which is reported',
    (path) => {
      const { runs, problems } = importTexts(trialFiles({ [path]: '{"steps": [{"step_id' }));
      expect(runs).toMatchObject([{ task: 'sort-ledger', outcome: 'failed' }]);
      expect(problems.map((problem) => problem.path)).toEqual([`${TRIAL}/${path}`]);
    },
  );

  it('is graded by its files where result.json is broken', () => {
    const { runs, problems } = importTexts(
      trialFiles({
        'result.json': '{"id": "res',
        'verifier/reward.txt': '1\n',
        'exception.txt': 'Traceback:\n  File "t.py"\nharbor.trial.AgentTimeoutError: Too slow\n',
      }),
    );
    expect(runs).toMatchObject([
      { id: importRun(trialFiles()).id, outcome: 'passed', ending: { name: 'AgentTimeoutError' } },
    ]);
    expect(problems).toHaveLength(1);
  });

  it('is open while it runs, and has grown when it ends', () => {
    const log = `Running command: ${LAUNCH}\n`;
    const open = importRun(
      trialFiles({
        'result.json': null,
        'trial.log': log,
        'agent/trajectory.json': atifTrajectory([PROMPT, SORT]),
      }),
    );
    const ended = importRun(
      trialFiles({
        'trial.log': `${log}Command outputs captured\n`,
        'agent/trajectory.json': atifTrajectory([PROMPT, SORT, { message: 'Sorted.' }]),
      }),
    );
    expect(open).toMatchObject({
      id: ended.id,
      suite: ended.suite,
      outcome: 'unknown',
      ending: { kind: 'open' },
    });
    expect(ended.spans.map(({ id }) => id)).toEqual(expect.arrayContaining(open.spans.map(({ id }) => id)));
    expect(grows(open, ended)).toBe(true);
  });
});

describe('the bundle around a trial', () => {
  it("attaches the task's own folder, and not a namesake's", () => {
    const task = (folder: string, text: string) => ({
      [`${folder}/task.toml`]: '[agent]\ntimeout_sec = 600.0\n[environment]\ncpus = 2\n',
      [`${folder}/instruction.md`]: text,
      [`${folder}/tests/test_order.py`]: `assert "${text}"`,
      [`${folder}/environment/seed.json`]: '{"rows": 3}',
    });
    const run = importRun({
      ...trialFiles(),
      ...task('ledger-bench/tasks/sort-ledger', 'By date'),
      ...task('archive/sort-ledger', 'By size'),
    });
    expect(run).toMatchObject({
      taskText: 'By date',
      environment: { cpus: '2', task_agent_timeout_sec: '600.0' },
    });
    expect(run.artifacts.filter(({ role }) => role.startsWith('task-')).map(({ text }) => text)).toEqual([
      'By date',
      'assert "By date"',
    ]);
  });

  it.each([
    [['owl-2'], 'owl-2'],
    [['owl-2', 'wren-1'], null],
  ])('lends the model of trials that name %j to one that names none', (models, model) => {
    const trial = (name: string, files: object) => {
      const config = trialConfig({ trial_name: name, agent: { name: 'quill' } });
      return trialFiles(
        { 'config.json': config, 'result.json': trialResult({ config }), ...files },
        `nightly/${name}`,
      );
    };
    const others = models.map((name) =>
      trial(name, {
        'agent/trajectory.json': atifTrajectory([SORT], { agent: { name: 'quill', model_name: name } }),
      }),
    );
    const { runs } = importTexts(Object.assign(trial('silent', {}), ...others));
    expect(runs.find((run) => run.trial === 'silent')?.model).toBe(model);
  });
});
