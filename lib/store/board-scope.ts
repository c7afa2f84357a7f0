// A board's scope in words, with the names of its uploads, which only the store knows.
import type { Board } from '@/lib/scores/board';
import { phrasesOf, scopeName } from '@/lib/scores/scope-name';
import { db } from './connection';

export async function narrowingPhrases(projectId: string, narrowing: Board['narrowing']): Promise<string[]> {
  const { bundle = [] } = narrowing;
  const where = { projectId, id: { in: bundle } };
  const uploads =
    bundle.length > 0 ? await db().bundle.findMany({ where, select: { id: true, name: true } }) : [];
  return phrasesOf(
    narrowing,
    bundle.map((id) => uploads.find((upload) => upload.id === id)?.name ?? id),
  );
}

export async function scopeText(projectId: string, board: Board): Promise<string> {
  return scopeName(board, await narrowingPhrases(projectId, board.narrowing));
}
