import { boardName, type Board } from '@/lib/scores/board';
import { listText } from '@/lib/scores/figures/wording';
import { harnessName, modelName } from '@/lib/scores/names';
import { db } from './connection';

/** `harness otter`, `uploads a.zip and b.zip`: one phrase for each filter that a page of scores takes. */
export async function narrowingPhrases(projectId: string, narrowing: Board['narrowing']): Promise<string[]> {
  const { harness = [], model = [], job = [], bundle = [] } = narrowing;
  const where = { projectId, id: { in: bundle } };
  const uploads =
    bundle.length > 0 ? await db().bundle.findMany({ where, select: { id: true, name: true } }) : [];
  const filters: [one: string, several: string, names: string[]][] = [
    ['harness', 'harnesses', harness.map((name) => harnessName(name || null))],
    ['model', 'models', model.map((name) => modelName(name || null))],
    ['job', 'jobs', job.map((name) => name || 'with no name')],
    ['upload', 'uploads', bundle.map((id) => uploads.find((upload) => upload.id === id)?.name ?? id)],
  ];
  return filters.flatMap(([one, several, names]) =>
    names.length > 0 ? `${names.length > 1 ? several : one} ${listText(names, names.length)}` : [],
  );
}

/** Which runs a board is of, in the same words on every page and in every file. */
export async function scopeText(projectId: string, board: Board): Promise<string> {
  const phrases = await narrowingPhrases(projectId, board.narrowing);
  return phrases.length > 0 ? `${boardName(board)}, only ${phrases.join('; ')}` : boardName(board);
}
