// Cursor's agent.
//
// Reads: agent transcripts, as JSON Lines or as the older text, with their subagents'; and the output of the CLI's
// `--output-format stream-json` or `json`. A transcript has no model, times or tokens, and as a rule no tool results.
// Ignores: the editor's own database, `state.vscdb`, and the CLI's questions to its user.
// Spec of the CLI's output: cursor.com/docs/cli/reference/output-format. Transcripts have none.
// To get a file: copy `~/.cursor/projects/<project>/agent-transcripts/`, or run
// `cursor-agent -p --output-format stream-json PROMPT > run.jsonl`.
import { sessionImporter } from '../coding-session/draft';
import { readLines } from '../coding-session/lines';
import { asObjects } from '../values';
import { isCursorStream, readStreams } from './stream';
import { isTranscript, readTranscript } from './transcript';

export const cursor = sessionImporter({
  format: 'cursor',
  title: 'Cursor agent transcript or stream',
  detect: (file) => isCursorStream(asObjects(file.peek())) || isTranscript(file),
  *read(file, context) {
    const isStream = isCursorStream(asObjects(file.peek()));
    for (const draft of isStream ? readStreams(readLines(file), file.name) : readTranscript(file, context))
      yield { ...draft, harness: 'cursor' };
  },
});
