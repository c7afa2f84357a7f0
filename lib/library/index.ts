// What `import … from 'faultline'` gives. Each name here is a promise to later releases: docs/library.md.
export { readPaths, type ReadOptions } from '@/lib/bundle/read-paths';
export type { Attribution, Diagnosis, Finding } from '@/lib/diagnose/diagnosis';
export { diagnoseAll, ENGINE_VERSION, type DiagnoseOptions } from '@/lib/diagnose/engine';
export { diagnoseImported, type Diagnosed } from '@/lib/diagnose/imported';
export { bundleLine } from '@/lib/export/bundle';
export type { Problem } from '@/lib/import/importer';
export type { Imported } from '@/lib/import/settle';
export { buildBoard, type Board, type BoardOptions } from '@/lib/scores/board';
export { compareRuns, type Comparison } from '@/lib/scores/comparison';
export { runGate, type GateOptions, type GateResult } from '@/lib/scores/gate';
export { gradeImported } from '@/lib/scores/score-choice';
export { scoredRunOf, scoredRunsOf, type ScoredRun } from '@/lib/scores/scored-run';
export { allAttempts } from '@/lib/trace/retries';
export type { Grading, Run } from '@/lib/trace/run';
export type { Span } from '@/lib/trace/span';
