// How a reader names an artifact, and how long it is to that reader.
import type { Artifact, Run } from '@/lib/trace/run';
import { shownText } from './shown-text';

/** By its path, bare or as it was shown: `{log.txt}` or `artifact log.txt`. */
export function findArtifact({ artifacts }: Run, path: string): Artifact | undefined {
  const at = (name: string): Artifact | undefined => artifacts.find((each) => each.path === name);
  return at(path) ?? at(path.replace(/^\{(.*)\}$|^artifact (.*)/s, '$1$2'));
}

/** In the characters that an offset counts. */
export const shownLength = ({ text }: Artifact): number => shownText(text).length;
