// Redacts, with this instance's patterns, the text that is no part of a run: names, notes, messages and errors.
import { createScrubber } from '@/lib/import/finish/scrub';
import { currentSettings } from './settings';

/** The endings by which a file's format is told. */
const EXTENSION = /(?:\.(?:jsonl?|ndjson|[ct]sv|traj|eval|txt|log|ya?ml|xml|parquet|zip|tar|t?gz|zst))+$/i;

export function redacted(text: string): string {
  return createScrubber(currentSettings().redactPatterns).text(text);
}

/** Keeps the name's extension, which a secret just before it could take with it. */
export function redactedFileName(name: string): string {
  const extension = EXTENSION.exec(name)?.[0] ?? '';
  const clean = redacted(name);
  return clean.endsWith(extension) ? clean : clean + extension;
}
