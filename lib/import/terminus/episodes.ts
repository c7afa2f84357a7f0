// Terminus's own log: a folder for each call of the model, with its prompt and its reply.
import type { Span } from '@/lib/trace/span';
import { roleOfTool } from '../final-answer';
import type { RunDraft } from '../importer';
import type { RunFolder } from '../run-folder';
import { shareResult } from '../shared-result';
import { Transcript } from '../transcript';
import { actionsOf, REJECTION, taskInPrompt } from './reply';

const PROMPT = /^(.*\/episode-\d+\/)prompt\.txt$/;

/** Null where `paths` hold no episode. The spans' files are paths from the run's folder. */
export function readEpisodes(run: RunFolder, paths: string[]): RunDraft | null {
  const folders = paths.flatMap((path) => PROMPT.exec(path)?.[1] ?? []);
  if (folders.length === 0) return null;
  const prompts = folders.map((folder) => run.text(`${folder}prompt.txt`));
  const transcript = new Transcript({ file: '' });
  transcript.branch({ file: `${folders[0]}prompt.txt` }).user({ index: 0, input: prompts[0] });

  folders.forEach((folder, index) => {
    const file = folder + (run.file(`${folder}response.json`) ? 'response.json' : 'response.txt');
    const output = run.text(file);
    const episode = transcript.branch({ file });
    episode.llm({ index, output, status: output === null ? 'pending' : 'ok' });
    // What the commands printed is the next episode's prompt.
    const screen = prompts[index + 1] ?? null;
    const actions = output === null || REJECTION.test(screen ?? '') ? [] : actionsOf(output);
    const calls = actions.map((action) => episode.call({ index, ...action, role: roleOfTool(action.name) }));
    if (screen === null) calls.forEach(closeLastCall);
    else if (calls.length === 0)
      transcript
        .branch({ file: `${folders[index + 1]}prompt.txt` })
        .context({ index: index + 1, name: 'observation', input: screen });
    else {
      shareResult(calls);
      episode.result(null, { index: index + 1, output: screen, status: 'unknown' });
    }
  });
  return { taskText: taskInPrompt(prompts[0] ?? '') ?? undefined, spans: transcript.spans };
}

/** The log never holds the screen after the last episode, so nothing is known of how its commands went. */
function closeLastCall(call: Span): void {
  call.status = call.role === 'final-answer' ? 'ok' : 'unknown';
}
