// Every format that Faultline reads. The first importer whose `detect` accepts a folder or file reads it,
// so a narrow format stands before a wide one.
import { atif } from './atif';
import { callFiles } from './call-files';
import { capture } from './capture';
import { codexExec } from './codex-exec';
import { harbor } from './harbor';
import { harborResults } from './harbor/results';
import { harborTask } from './harbor/task-folder';
import { claudeCode } from './claude-code';
import { cline } from './cline';
import { clineSession } from './cline/sessions';
import { lookAlike } from './coding-session/look-alikes';
import { cursor } from './cursor';
import { qwenCode } from './qwen-code';
import { codexRollout } from './codex-rollout';
import { faultlineBundle } from './faultline-bundle';
import { geminiCli } from './gemini-cli';
import { messageList } from './messages';
import { opencode } from './opencode';
import { outcomesTable } from './outcomes';
import { pi } from './pi';
import { inspectArchive, inspectJson } from './inspect';
import { miniSweAgent } from './mini-swe-agent';
import { openHands } from './openhands';
import { pochi } from './pochi';
import { lmEval } from './lm-eval';
import { promptfoo } from './promptfoo';
import { rolloutRows } from './rollouts';
import { nemoGym } from './rollouts/nemo-gym';
import { verifiersTraces } from './rollouts/verifiers-traces';
import { sweAgent } from './swe-agent';
import { sweBench } from './swe-bench';
import { tauBench } from './tau/tau-bench';
import { tau2 } from './tau/tau2';
import { terminalBench, terminalBenchResults } from './terminal-bench';
import { speakers } from './speakers';
import { autoGenConsole } from './speakers/console';
import type { FileImporter, FolderImporter } from './importer';
import { jaeger } from './jaeger';
import { langfuse } from './langfuse';
import { langsmith } from './langsmith';
import { mlflow, mlflowStore } from './mlflow';
import { otlpJson, otlpProtobuf, otlpWithoutSpans } from './otlp';
import { spanDump } from './span-dump';
import { spanTree } from './span-tree';

export const FOLDER_IMPORTERS: readonly FolderImporter[] = [
  // Faultline's own
  capture,
  // Benchmark runners
  harbor,
  harborTask,
  terminalBench,
  inspectArchive,
  // Tracing
  mlflowStore,
  // Plain message lists
  callFiles,
];

export const FILE_IMPORTERS: readonly FileImporter[] = [
  // Faultline's own
  faultlineBundle,
  // Benchmark runners
  atif,
  harborResults,
  terminalBenchResults,
  inspectJson,
  tauBench,
  tau2,
  sweAgent,
  miniSweAgent,
  openHands,
  sweBench,
  // Rollouts and evaluations, one run a row
  nemoGym,
  verifiersTraces,
  rolloutRows,
  promptfoo,
  lmEval,
  // Coding agents
  claudeCode,
  codexRollout,
  geminiCli,
  pi,
  opencode,
  pochi,
  codexExec,
  qwenCode,
  cursor,
  cline,
  clineSession,
  lookAlike,
  // Tracing
  otlpJson,
  otlpProtobuf,
  otlpWithoutSpans,
  mlflow,
  jaeger,
  langfuse,
  langsmith,
  spanTree,
  spanDump,
  // Plain message lists, which many of the formats above contain
  autoGenConsole,
  speakers,
  messageList,
  // Outcomes with no trace
  outcomesTable,
];
