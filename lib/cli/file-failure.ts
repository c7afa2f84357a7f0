// The system's refusal of a file, as a sentence with its cause and its remedy.
import { accessSync, constants, existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';

/** Where a command writes, by the option or variable that moves it. */
export type Places = Record<string, string>;

type SystemError = NodeJS.ErrnoException & { dest?: string };

const PLACE_OPTIONS = ['data', 'out', 'markdown', 'junit', 'judgeCache', 'cache'];

/** The commands that write to their first argument. */
const WRITERS = ['backup', 'example'];

export function placesOf(command: Command): Places {
  const given = command.options
    .filter((option) => PLACE_OPTIONS.includes(option.attributeName()))
    .map((option): [string, unknown] => [
      `--${option.name()}`,
      command.getOptionValue(option.attributeName()),
    ]);
  if (WRITERS.includes(command.name())) given.push(['the folder argument', command.processedArgs[0]]);
  return Object.fromEntries(
    given.flatMap(([name, place]) => (typeof place === 'string' ? [[name, path.resolve(place)]] : [])),
  );
}

/** Null for any other error. */
export function fileFailure(error: unknown, places: Places = {}): string | null {
  if (!(error instanceof Error)) return null;
  const { code, syscall = '', dest, path: source } = error as SystemError;
  if (syscall.startsWith('spawn')) return null;
  const named = dest ?? source;
  const file = named && path.resolve(named);
  const setting = file ? settingOf(file, places) : Object.keys(places).join(' or ');
  const orMove = `or choose another place${setting ? ` with ${setting}` : ''}`;

  if (code === 'ENOSPC' || code === 'EDQUOT') {
    const cause = code === 'ENOSPC' ? 'the disk is full' : 'your disk quota is used up';
    return `Cannot write${file ? ` ${file}` : ''}: ${cause}. Free some space, ${orMove}.`;
  }
  if (!file) return null;
  const nearest = nearestExisting(file);
  switch (code) {
    case 'EROFS':
      return `Cannot write to ${nearest}: its file system is read-only. Mount it for writing, ${orMove}.`;
    case 'EACCES':
    case 'EPERM':
      return !refusalOf(nearest, constants.R_OK) || Object.hasOwn(places, setting)
        ? `Cannot write to ${nearest}: this user has no permission. Change its owner or its permissions, ${orMove}.`
        : `Cannot open ${nearest}: this user has no permission. Change its owner or its permissions.`;
    case 'ENOTDIR':
      return `${nearest} is a file, where a folder is needed. Move it, ${orMove}.`;
    case 'EEXIST':
      return syscall === 'mkdir' ? `${file} is a file, where a folder is needed. Move it, ${orMove}.` : null;
    case 'EISDIR':
      return `${file} is a folder, where a file is needed. Name a file in it, ${orMove}.`;
    case 'ENOENT':
      // Node 20 reports this for any folder that it cannot make with its parents.
      if (syscall === 'mkdir') return fileFailure(refusalOf(nearest, constants.W_OK), places);
      return Object.values(places).includes(file) && nearest !== path.dirname(file)
        ? `Cannot write ${file}: its folder does not exist. Make that folder, ${orMove}.`
        : null;
    default:
      return null;
  }
}

function settingOf(file: string, places: Places): string {
  const holds = (folder: string): boolean => `${file}${path.sep}`.startsWith(`${folder}${path.sep}`);
  const own = Object.entries(places).find(
    ([, place]) => holds(place) || place.startsWith(`${file}${path.sep}`),
  );
  return own?.[0] ?? (path.dirname(file) === tmpdir() ? 'TMPDIR' : '');
}

function nearestExisting(file: string): string {
  return existsSync(file) || path.dirname(file) === file ? file : nearestExisting(path.dirname(file));
}

function refusalOf(file: string, mode: number): unknown {
  try {
    accessSync(file, mode);
    return null;
  } catch (error) {
    return error;
  }
}
