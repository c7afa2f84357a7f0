import { z } from 'zod';
import type { Artifact } from '@/lib/trace/run';
import { formatCount } from '@/lib/words/figures';
import { findArtifact, shownLength } from '../artifacts';
import { cut } from '../elastic';
import { offsetInput, paged } from '../paging';
import type { Section } from '../reply';
import { shownText } from '../shown-text';
import { Refusal, requireCase, runIdInput, tool } from '../tool';

/** Someone who asks for the end, or for a phrase, wants less than a whole page. */
const GLIMPSE = 5000;
const BEFORE_PHRASE = 800;
const LONGEST_PATH = 300;

const input = z.object({
  runId: runIdInput,
  path: z.string().max(1000).nullish().describe('Left out, the artifacts are listed'),
  end: z.boolean().nullish().describe('Read only its end'),
  around: z.string().max(500).nullish().describe('Read around the next place of this exact phrase'),
  offset: offsetInput,
});

export const readArtifact = tool({
  name: 'read_artifact',
  description: 'Read a file that came with the run: a verifier’s output, a log, a test, a patch or a config.',
  input,
  role: 'viewer',
  blindSafe: true,
  async run({ runId, path, end, around, offset }, { casebook, room }) {
    const { run } = (await requireCase(casebook, runId)).view;
    const { artifacts } = run;
    if (artifacts.length === 0) return { note: 'This run has no artifacts.' };
    if (!path) return paged([listOf(artifacts)], offset ?? 0, room);

    const artifact = findArtifact(run, path);
    if (!artifact) {
      const { heading, text } = listOf(artifacts);
      throw new Refusal('No artifact has this path. For a file that the agent wrote, call read_file.', [
        { heading, text: cut(text, room / 2) },
      ]);
    }
    const text = shownText(artifact.text);
    const heading = `{${cut(artifact.path, LONGEST_PATH)}}, ${formatCount(text.length)} characters`;
    const glimpse = Math.min(GLIMPSE, room - heading.length - 100);
    if (!around) {
      const from = offset ?? (end ? Math.max(0, text.length - glimpse) : 0);
      return paged([{ heading, text }], from, room);
    }
    const at = end && !offset ? text.lastIndexOf(around) : text.indexOf(around, offset ?? 0);
    if (at === -1) throw new Refusal(`The phrase does not stand there${offset ? ' after this offset' : ''}.`);
    const from = Math.max(0, at - BEFORE_PHRASE);
    const { data = [] } = paged([{ heading, text }], from, heading.length + glimpse);
    const to = from + (data[0]?.text.length ?? 0);
    const next = text.indexOf(around, Math.max(at + 1, to - around.length + 1));
    const note = [
      to < text.length && `To read on, call with "offset": ${to} and no "around".`,
      next !== -1 && `The phrase stands further on too: call with the same arguments and "offset": ${next}.`,
    ];
    return { data, note: note.filter(Boolean).join(' ') };
  },
});

function listOf(artifacts: readonly Artifact[]): Section {
  const lines = artifacts.map(
    (each) => `{${each.path}} ${each.role}, ${formatCount(shownLength(each))} characters`,
  );
  return { heading: 'The artifacts', text: lines.join('\n') };
}
