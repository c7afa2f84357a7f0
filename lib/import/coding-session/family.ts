// Coding agents write each subagent to a file of its own. This finds the files that make one run.
import type { ImportContext, SourceFile, SourceFolder } from '../importer';

export interface SessionHeader {
  /** The ids by which a subagent's file may name this session. */
  ids: string[];
  /** The session that started this one, where it is a subagent's. */
  parentId: string | null;
}

export interface SessionLayout {
  /** Null where the file is of another format. */
  header(file: SourceFile): SessionHeader | null;
  /** The folder that a session shares with its subagents, given the folder of either. Paths end in a slash. */
  home(folder: string): string;
}

interface Member extends SessionHeader {
  file: SourceFile;
}

interface Household {
  byId: Map<string, Member>;
  byParentId: Map<string, Member[]>;
}

const SESSION_FILE = /\.jsonl?$/;

/** A folder of a thousand sessions is indexed once, not once for each. */
const households = new WeakMap<SourceFolder, Map<SessionLayout, Household>>();

/**
 * The files of a session's subagents, parents before their children, marked as consumed. Null where the file is itself
 * a subagent of a session in the bundle, and is read with that one.
 */
export function subagentFiles(
  file: SourceFile,
  context: ImportContext,
  layout: SessionLayout,
): SourceFile[] | null {
  const header = layout.header(file);
  if (!header) return [];
  const household = householdOf(file, context.folder, layout);
  if (hasRootSession(header, household)) {
    context.consume(file);
    return null;
  }
  if (isInCycle(header, household)) return [];
  const members = new Set<Member>();
  const parentIds = new Set(header.ids);
  for (const id of parentIds) {
    for (const child of household.byParentId.get(id) ?? []) {
      members.add(child);
      child.ids.forEach((childId) => parentIds.add(childId));
    }
  }
  const files = Array.from(members, (member) => member.file).filter(({ path }) => path !== file.path);
  files.forEach((subagent) => context.consume(subagent));
  return files;
}

/** The file of another session of the same home, such as the one that this one was forked from. */
export function sessionFile(
  id: string,
  near: SourceFile,
  context: ImportContext,
  layout: SessionLayout,
): SourceFile | null {
  return householdOf(near, context.folder, layout).byId.get(id)?.file ?? null;
}

/** A companion's path from the folder of the session's own file. */
export function pathFrom(session: SourceFile, companion: SourceFile): string {
  const folder = folderOf(session);
  return companion.path.startsWith(folder) ? companion.path.slice(folder.length) : companion.name;
}

function hasRootSession(header: SessionHeader, household: Household): boolean {
  return header.parentId !== null && household.byId.has(header.parentId) && !isInCycle(header, household);
}

/** Sessions whose line of parents never ends are each a run, so that none of them vanishes. */
function isInCycle(header: SessionHeader, { byId }: Household): boolean {
  const seen = new Set<string>();
  for (let id = header.parentId; id !== null; id = byId.get(id)?.parentId ?? null) {
    if (seen.has(id)) return true;
    seen.add(id);
  }
  return false;
}

function householdOf(file: SourceFile, start: SourceFolder, layout: SessionLayout): Household {
  const home = layout.home(folderOf(file));
  let folder = start;
  for (let up = folder.parent(); up && !home.startsWith(`${folder.path}/`); up = up.parent()) folder = up;
  const known = households.get(folder) ?? new Map<SessionLayout, Household>();
  households.set(folder, known);
  if (home !== (folder.path && `${folder.path}/`)) return indexHousehold(folder, home, layout);
  const household = known.get(layout) ?? indexHousehold(folder, home, layout);
  known.set(layout, household);
  return household;
}

function indexHousehold(folder: SourceFolder, home: string, layout: SessionLayout): Household {
  const household: Household = { byId: new Map(), byParentId: new Map() };
  for (const file of folder.files()) {
    if (!SESSION_FILE.test(file.name) || layout.home(folderOf(file)) !== home) continue;
    const header = layout.header(file);
    file.release();
    if (!header) continue;
    const member = { ...header, file };
    header.ids.forEach((id) => household.byId.set(id, member));
    if (header.parentId === null) continue;
    const siblings = household.byParentId.get(header.parentId) ?? [];
    household.byParentId.set(header.parentId, siblings);
    siblings.push(member);
  }
  return household;
}

function folderOf(file: SourceFile): string {
  return file.path.slice(0, file.path.length - file.name.length);
}
