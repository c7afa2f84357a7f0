// Where in a trial its exception fell, and how the trial ended.
import type { Ending, EndingKind } from '@/lib/trace/run';
import type { Phase } from '@/lib/trace/span';
import { asObject, asString, isObject, type JsonObject } from '../values';

export interface Exception {
  type: string;
  message: string;
  traceback: string;
}

/** The field of result.json that holds each phase's times. A precheck runs inside the agent's time. */
const TIMING_FIELDS = {
  sandbox: 'environment_setup',
  install: 'agent_setup',
  precheck: null,
  agent: 'agent_execution',
  verifier: 'verifier',
} as const satisfies Record<Phase, string | null>;

/** Harbor's exception classes, then the methods of its `Trial` that a traceback passes through. */
const SIGNS: [Phase, RegExp, RegExp][] = [
  [
    'verifier',
    /^(?:Verifier|RewardFile|AddTestsDir|DownloadVerifierDir)/,
    /, in (?:_run_\w{0,20}verif\w{0,20}|_verify\w{0,20})$/m,
  ],
  ['install', /^AgentSetup/, /, in _setup_agent$/m],
  [
    'sandbox',
    /^(?:EnvironmentStart|SandboxBuild|Healthcheck)/,
    /, in (?:_setup_(?:agent_)?environment|_start_(?:agent_)?environment\w{0,20})$/m,
  ],
  [
    'agent',
    /^(?:Agent(?!Setup)|NonZeroAgent|Api[A-Z]|UnknownApi|ContextWindow|OutputToken|ModelNotFound|UnsupportedModel)/,
    /, in (?:_execute_agent|_run_agent\w{0,20})$/m,
  ],
];

/** The limits that Harbor sets. A timeout of a client library or of a sandbox's host is an error like any other. */
const PHASE_TIMEOUT = /^(?:Agent|AgentSetup|Verifier|EnvironmentStart)Timeout/;

/** The last line of a Python traceback that names the exception. */
const RAISED = /^(?:\w{1,60}\.){0,10}(\w{1,80}(?:Error|Exception))(?:: |$)/gm;

export function exceptionOf(record: JsonObject, traceback: string | null): Exception | null {
  if (isObject(record.exception_info)) {
    const info = record.exception_info;
    return {
      type: asString(info.exception_type) ?? 'Exception',
      message: asString(info.exception_message) ?? '',
      traceback: asString(info.exception_traceback) ?? traceback ?? '',
    };
  }
  const raised =
    'exception_info' in record || traceback === null ? undefined : [...traceback.matchAll(RAISED)].at(-1);
  return raised
    ? {
        type: raised[1] ?? 'Exception',
        message: raised.input.slice(raised.index + raised[0].length).trimEnd(),
        traceback: raised.input,
      }
    : null;
}

/** `started` lists the phases that began, in order. The exception's own time is no help: older versions write it in local time. */
export function phaseOfException({ type, traceback }: Exception, started: Phase[]): Phase {
  const signs = SIGNS.filter(([phase]) => started.includes(phase));
  const sign =
    signs.find(([, , method]) => method.test(traceback)) ?? signs.findLast(([, name]) => name.test(type));
  return (
    sign?.[0] ??
    SIGNS.find(([, name]) => started.length === 0 && name.test(type))?.[0] ??
    started.at(-1) ??
    'sandbox'
  );
}

/** `otherwise`: what it means that nothing tells of a stop. */
export function endingOf(
  exception: Exception | null,
  harnessEnding: Ending | undefined,
  otherwise: EndingKind,
): Ending {
  if (exception === null) {
    const isTelling = harnessEnding && !['open', 'unknown'].includes(harnessEnding.kind);
    return isTelling ? harnessEnding : { kind: otherwise, name: null };
  }
  const name = exception.type;
  if (PHASE_TIMEOUT.test(name)) return { kind: 'timeout', name };
  return { kind: /Cancelled|KeyboardInterrupt/.test(name) ? 'cancelled' : 'exception', name };
}

export function timingOf(record: JsonObject, phase: Phase): JsonObject {
  const field = TIMING_FIELDS[phase];
  return field === null ? {} : asObject(record[field]);
}
