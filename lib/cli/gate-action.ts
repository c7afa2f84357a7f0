import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { runGate, type GateResult } from '@/lib/scores/gate';
import {
  gateChecks,
  gateHeadline,
  gateJunit,
  gateMarkdown,
  gateNotes,
} from '@/lib/scores/reports/gate-report';
import { errorMessage } from '@/lib/words/errors';
import { plural } from '@/lib/words/figures';
import { gatherAnalyses, type AnalysisOptions } from './analyses';
import { WrongCall } from './exit-codes';
import type { GradingOptions } from './grading-options';
import { readRuns, requirePaths } from './read-runs';
import { scoreImported } from './read-scored-runs';
import { columns, print, printable, styled } from './terminal';

/** Here 1 means a regression and nothing else: a refused file is a warning, and other trouble is a wrong call. */
const GATE_EXIT: Record<GateResult['status'], number> = { pass: 0, fail: 1, insufficient: 3 };

const STATUS_STYLES = { passed: 'green', failed: 'red', skipped: 'dim' } as const;

export interface GateCall extends GradingOptions, AnalysisOptions {
  json?: boolean;
  markdown?: string;
  junit?: string;
  detect: number;
  anyNewCause?: boolean;
}

export async function gate(baselinePath: string, candidatePath: string, options: GateCall): Promise<void> {
  requirePaths([baselinePath, candidatePath]);
  const before = await readRuns([baselinePath], options);
  const after = await readRuns([candidatePath], options);
  const gathered = await gatherAnalyses([before, after], options);
  // A group renames the cause of the runs that were put into it, which would make a known cause look new.
  for (const [run, analyses] of gathered.analyses)
    gathered.analyses.set(
      run,
      analyses.filter(({ kind }) => kind !== 'group'),
    );
  const [baseline, candidate] = [scoreImported(before, gathered), scoreImported(after, gathered)];
  const result = runGate(baseline.runs, candidate.runs, {
    sensitivity: options.detect / 100,
    anyNewCause: options.anyNewCause,
  });
  const refused = baseline.refused + candidate.refused + gathered.refused;
  if (refused > 0)
    result.warnings.push(
      `All or a part of ${plural(refused, 'file')} could not be read; standard error says what.`,
    );

  const arms = { baseline: baselinePath, candidate: candidatePath };
  if (options.markdown) await save(options.markdown, gateMarkdown(result, arms));
  if (options.junit) await save(options.junit, gateJunit(result, arms));
  process.exitCode = GATE_EXIT[result.status];
  for (const line of options.json ? [gateJson(result)] : gateLines(result)) await print(line);
}

async function save(file: string, text: string): Promise<void> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new WrongCall(`${file} could not be written: ${errorMessage(error)}`);
  }
}

function gateJson(result: GateResult): string {
  const newCauses = result.newCauses.map(({ runs, ...cause }) => ({
    ...cause,
    runIds: runs.map(({ id }) => id),
  }));
  return JSON.stringify({ ...result, newCauses, summary: gateHeadline(result) });
}

function gateLines(result: GateResult): string[] {
  const checks = gateChecks(result).map(({ name, status, detail }) => [
    styled(STATUS_STYLES[status], status),
    name,
    printable(detail),
  ]);
  const notes = gateNotes(result).map(printable);
  return [
    styled('bold', gateHeadline(result)),
    '',
    ...columns(checks),
    ...(notes.length > 0 ? ['', ...notes] : []),
  ];
}
