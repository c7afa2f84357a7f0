// Builds the phases of a trial, or of one step of a multi-step trial, with the work of each below it.
import type { ArtifactRole } from '@/lib/trace/run';
import { PHASES, type Phase, type Span } from '@/lib/trace/span';
import { keepLogs, keepUnknown } from '../harness-logs';
import { countSteps, findTrace, graft, type HarnessTrace } from '../harness-trace';
import type { RunFolder } from '../run-folder';
import { asTime } from '../time';
import type { Transcript } from '../transcript';
import type { JsonObject } from '../values';
import { commandFolders, launchOf, loggedCommands, PRECHECK, type Command } from './commands';
import { hasPassed, rewardsOf } from './grade';
import { stageFiles, type StageFiles } from './layout';
import { exceptionOf, phaseOfException, timingOf, type Exception } from './phases';
import { readVerifier } from './verifier';

const PHASE_KINDS = {
  sandbox: 'setup',
  install: 'setup',
  precheck: 'setup',
  agent: 'agent',
  verifier: 'grader',
} as const;

/** The agent's output files can be a whole project. */
const MAX_FILES = 20;
const MAX_FILE_BYTES = 100_000;
const TEXT_FILE = /\.(?:txt|log|md|json|diff|patch|csv|ya?ml|toml)$/;

export class Stage {
  readonly exception: Exception | null;
  readonly trace: HarnessTrace | null;
  /** The command that started the harness. */
  readonly launch: string | null;
  private readonly files: StageFiles;
  private readonly commands: Command[];
  private readonly logs: string[];
  private readonly precheckLogs: string[];
  private readonly started: Phase[];
  private readonly failedPhase: Phase | null;

  /** `prefix` is empty, or `steps/NAME/`; `record` is the trial's result, or the step's. */
  constructor(
    private readonly run: RunFolder,
    private readonly prefix: string,
    private readonly record: JsonObject,
  ) {
    this.files = stageFiles(run, prefix);
    const { agent, artifacts, loose } = this.files;
    const paths = agent.filter(
      (path) => !/\/(?:setup\/|command-\d+\/(?:command|return-code)\.txt)/.test(path),
    );
    this.precheckLogs = paths.filter((path) => PRECHECK.test(path.slice(path.lastIndexOf('/'))));
    const logs = paths.filter((path) => !this.precheckLogs.includes(path));
    this.exception = exceptionOf(record, run.text(`${prefix}exception.txt`));
    const saved = artifacts.filter((path) => path.endsWith('/trajectory.json'));
    const inPlace = findTrace(run, logs.concat(saved));
    const elsewhere = inPlace && countSteps(inPlace.drafts) > 0 ? null : findTrace(run, loose);
    this.trace = elsewhere ?? inPlace;
    this.logs = elsewhere ? logs.concat(loose) : logs;
    this.commands = this.readCommands();
    this.launch = launchOf(this.commands, this.exception?.message ?? '');
    this.started = PHASES.filter((phase) => this.hasStarted(phase));
    this.failedPhase = this.exception && this.locate(this.exception);
  }

  /** A step that earned its reward, and that others followed, did not end the trial, whatever it raised. */
  endedTrial(isLast: boolean): boolean {
    return this.exception !== null && (isLast || this.prefix === '' || !hasPassed(this.record));
  }

  addTo(transcript: Transcript, isOpen: boolean, isLast: boolean): void {
    const { run, prefix, trace } = this;
    for (const phase of PHASES) {
      if (!this.started.includes(phase) && phase !== this.failedPhase) continue;
      const span = this.addPhase(transcript, phase, isOpen && isLast);
      const { id } = span;
      const below = transcript.branch({ parentId: id });
      for (const command of this.commands) if (command.phase === phase) this.addCommand(below, command);
      if (phase === 'install')
        for (const path of run.paths(`${prefix}agent/setup/std`)) run.keep(path, 'install-log', id);
      if (phase === 'precheck') for (const path of this.precheckLogs) run.keep(path, 'precheck-log', id);
      if (phase === 'agent') {
        if (trace) graft(transcript, trace, id);
        keepLogs(run, this.logs, trace, id);
        this.keepOutputFiles(id);
      }
      if (phase === 'verifier') {
        readVerifier(run, this.files.verifier, below);
        for (const { name, value } of rewardsOf(this.record))
          if (value !== null) span.attributes[name === 'reward' ? name : `reward.${name}`] = String(value);
      }
      if (phase === this.failedPhase) this.keepException(span, this.endedTrial(isLast));
    }
    keepUnknown(
      run,
      [...this.files.loose, ...this.files.others].filter((path) => !this.logs.includes(path)),
      trace,
      null,
    );
  }

  private readCommands(): Command[] {
    const inFolders = commandFolders(this.run, this.prefix);
    if (this.prefix !== '' || inFolders.some(({ text }) => text !== null)) return inFolders;
    const agentStarted = 'agent_execution' in this.record ? Boolean(this.record.agent_execution) : true;
    return inFolders.concat(
      loggedCommands(this.run.text('trial.log') ?? '', this.exception?.message ?? '', agentStarted),
    );
  }

  private hasStarted(phase: Phase): boolean {
    if (timingOf(this.record, phase).started_at || this.commands.some((command) => command.phase === phase))
      return true;
    if (phase === 'sandbox')
      return (
        Object.keys(this.record).length === 0 && this.prefix === '' && this.run.file('config.json') !== null
      );
    if (phase === 'precheck') return this.precheckLogs.length > 0;
    if (phase === 'agent') return this.trace !== null || this.logs.length > 0;
    return phase === 'verifier' && this.files.verifier.length > 0;
  }

  private locate(exception: Exception): Phase {
    const phase = phaseOfException(exception, this.started);
    const neverLaunched = this.launch === null && this.trace === null;
    return phase === 'agent' &&
      neverLaunched &&
      (PRECHECK.test(exception.type) || this.started.includes('precheck'))
      ? 'precheck'
      : phase;
  }

  private addPhase(transcript: Transcript, phase: Phase, isOpen: boolean): Span {
    const precheckFailed = this.failedPhase === 'precheck';
    const skipped = precheckFailed && phase === 'agent';
    const timing = skipped
      ? {}
      : timingOf(this.record, precheckFailed && phase === 'precheck' ? 'agent' : phase);
    const exception = phase === this.failedPhase ? this.exception : null;
    const unfinished = timing.started_at ? !timing.finished_at : isOpen && phase === this.started.at(-1);
    return transcript.add(PHASE_KINDS[phase], {
      id: `${this.prefix}phase-${phase}`,
      index: null,
      role: phase,
      name: phase,
      startedAt: asTime(timing.started_at),
      endedAt: asTime(timing.finished_at),
      status: exception ? 'error' : skipped ? 'skipped' : unfinished ? 'pending' : 'ok',
      attributes: exception ? { exception: exception.type } : {},
    });
  }

  private addCommand(
    transcript: Transcript,
    { id, file, text, status, exitCode, folder, phase }: Command,
  ): void {
    const name = folder === null ? 'command' : id.slice(this.prefix.length);
    const span = transcript
      .branch({ file })
      .add('setup', { id, index: null, role: 'command', name, input: text, status, exitCode });
    const role: ArtifactRole = phase === 'install' ? 'install-log' : 'runner-log';
    if (folder !== null && exitCode) this.run.keep(`${folder}return-code.txt`, role, span.id);
  }

  private keepException(phase: Span, endedTrial: boolean): void {
    const { run, prefix, exception } = this;
    if (!exception) return;
    if (endedTrial) phase.error = exception.message || exception.type;
    const role = endedTrial ? 'exception' : 'runner-log';
    const path = `${prefix}exception.txt`;
    if (run.text(path) !== null) run.keep(path, role, phase.id);
    else
      run.keep(
        `result.json#${prefix}exception_traceback`,
        role,
        phase.id,
        exception.traceback || exception.message,
      );
  }

  private keepOutputFiles(spanId: string): void {
    const isKept = (path: string): boolean =>
      TEXT_FILE.test(path) &&
      !/\/(?:manifest|trajectory)\.json$|\/(?:node_modules\/|\.)/.test(path) &&
      (this.run.file(path)?.size ?? 0) <= MAX_FILE_BYTES;
    const paths = this.files.artifacts
      .filter(isKept)
      .concat(this.logs.filter((path) => /\.(?:diff|patch)$/.test(path)));
    for (const path of paths.slice(-MAX_FILES))
      this.run.keep(path, /\.(?:diff|patch)$/.test(path) ? 'diff' : 'file', spanId);
  }
}
