// Forks and imitators of a coding agent write its layout. Their steps can be read, but they are not that agent's.
import { claudeCode } from '../claude-code';
import { hasClaudeLayout } from '../claude-code/detect';
import { cline, hasClineLayout } from '../cline';
import { geminiCli, hasGeminiLayout } from '../gemini-cli';
import type { FileImporter, SourceFile } from '../importer';
import { asObjects } from '../values';

const LAYOUTS = [
  {
    of: 'Claude Code',
    reader: claudeCode,
    fits: (file: SourceFile) => hasClaudeLayout(asObjects(file.peek())),
  },
  { of: 'Gemini CLI', reader: geminiCli, fits: hasGeminiLayout },
  { of: 'Cline', reader: cline, fits: hasClineLayout },
];

export const lookAlike: FileImporter = {
  format: 'agent-session',
  title: 'Session in the layout of Claude Code, Gemini CLI or Cline',
  detect: (file) => LAYOUTS.some(({ reader, fits }) => fits(file) && !reader.detect(file)),
  *read(file, context) {
    const layout = LAYOUTS.find(({ fits }) => fits(file));
    if (!layout) return;
    const warning = `Another agent wrote this in the layout of ${layout.of}. It is read as that, though its tokens and statuses may mean something else.`;
    for (const draft of layout.reader.read(file, context))
      yield { ...draft, harness: null, harnessVersion: null, warnings: [warning, ...(draft.warnings ?? [])] };
  },
};
