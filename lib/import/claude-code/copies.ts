// The lines that a session has copied from another. `/branch` marks them with `forkedFrom`; early versions resumed into
// a new file and left the old session's id on them; `--fork-session` leaves only their uuids to know them by.
import { group } from 'd3-array';
import type { CopiedHistory } from '../coding-session/copied-history';
import { readLines, type Line } from '../coding-session/lines';
import type { SourceFile, SourceFolder } from '../importer';
import { asTime } from '../time';
import { asObjects, asString, at, type JsonObject } from '../values';

/** By a line's uuid, the session that wrote it first. */
export type Authors = ReadonlyMap<unknown, string>;

interface Trail {
  sessionId: string;
  uuids: unknown[];
  times: number[];
}

const authorsByFolder = new WeakMap<SourceFolder, Authors>();

export function copiedLines(lines: Line[], file: string, authors: Authors = new Map()): CopiedHistory {
  const ownId = lastSessionId(lines);
  // A session that went on in its old file under a new id has copied nothing.
  const isNewFile = file === `${ownId}.jsonl`;
  const history = { file, indexes: new Set<number>(), from: null as string | null };
  for (const { value, index } of lines) {
    const author = [
      asString(at(value, 'forkedFrom', 'sessionId')),
      isNewFile ? asString(value.sessionId) : null,
      authors.get(value.uuid),
    ].find((id) => id && id !== ownId);
    if (!author) continue;
    history.indexes.add(index);
    history.from = author;
  }
  return history;
}

/** A fork may lie in another project's folder than its parent. Releases the files that it looks into. */
export function authorsIn(project: SourceFolder): Authors {
  const folder = project.parent() ?? project;
  const authors = authorsByFolder.get(folder) ?? findAuthors(folder);
  authorsByFolder.set(folder, authors);
  return authors;
}

function findAuthors(folder: SourceFolder): Authors {
  const openings = folder.files().flatMap((file) => {
    const isNear = file.path.slice(folder.path.length + 1).split('/').length <= 2;
    if (!file.name.endsWith('.jsonl') || !isNear) return [];
    const first = asObjects(file.peek()).find(isOwnStep);
    file.release();
    return first ? [{ file, uuid: first.uuid, isMidway: first.subtype === 'compact_boundary' }] : [];
  });
  // A copy starts where its parent does, or at the parent's last compaction. Other sessions need not be read twice.
  const related = openings.some(({ isMidway }) => isMidway)
    ? [openings]
    : Array.from(group(openings, ({ uuid }) => uuid).values());
  const trails = related.flatMap((files) => (files.length > 1 ? files.map(({ file }) => trailOf(file)) : []));
  const authors = new Map<unknown, string>();
  for (const { sessionId, uuids } of trails.sort(byAge))
    for (const uuid of uuids) if (!authors.has(uuid)) authors.set(uuid, sessionId);
  return authors;
}

function trailOf(file: SourceFile): Trail {
  const lines = readLines(file).filter(({ value }) => isOwnStep(value));
  file.release();
  return {
    sessionId: lastSessionId(lines) ?? '',
    uuids: lines.map(({ value }) => value.uuid),
    times: lines.map(({ value }) => asTime(value.timestamp) ?? 0),
  };
}

/** Copies keep their times, so of two sessions the parent is the one that stops, or goes on first, where they part. */
function byAge(a: Trail, b: Trail): number {
  const parting = a.times.findIndex((time, step) => time !== b.times[step]);
  const lead =
    parting === -1 ? a.times.length - b.times.length : (a.times[parting] ?? 0) - (b.times[parting] ?? 0);
  return lead || a.sessionId.localeCompare(b.sessionId);
}

/** Claude Code draws uuids at random. Other ids, such as a converter's `u1`, may well be equal by chance. */
function isOwnStep({ uuid, sessionId, isSidechain, forkedFrom }: JsonObject): boolean {
  const isRandom = typeof uuid === 'string' && uuid.length >= 32;
  return isRandom && typeof sessionId === 'string' && isSidechain !== true && !forkedFrom;
}

function lastSessionId(lines: Line[]): string | null {
  return asString(lines.findLast(({ value }) => 'uuid' in value && value.sessionId)?.value.sessionId);
}
