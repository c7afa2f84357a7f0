// Whether a file that no reader took may be the record of an agent's work.
import type { CachedFile } from '../source/file';
import { contentsOf, textLength, type Contents } from './contents';

/** Enough of a file to tell what it is. */
const OPENING_CHARACTERS = 2 ** 20;

/** A list of events in words of its own, with no turn that we know, has at least this many, and this much text. */
const LEAST_EVENTS = 3;
const LEAST_EVENT_TEXT = 500;

const SPEAKER =
  /^[\s#*>[-]{0,6}(?:role: *)?(user|human|assistant|agent|ai|tool|thought|action|observation)(?:[*\]]*:|\]|\**$)/gim;
const PRINTED_TURN = /"(?:role|type)": ?"(?:user|assistant|tool\w*)"/g;

export function openingOf(file: CachedFile): Contents {
  return contentsOf(file.skim(), OPENING_CHARACTERS);
}

export function isTraceLike(file: CachedFile, contents = openingOf(file)): boolean {
  const records = file.peek();
  if (records.length === 0) return isTranscript(file.head());
  const { user, agent } = contents.turns;
  if (agent > 0 && user + agent >= 2) return true;
  // A list of prompts is a history of what was typed.
  if (user === records.length) return false;
  const isEventList = records.length >= LEAST_EVENTS && records.every(isEvent);
  return isEventList && textLength(contents) >= LEAST_EVENT_TEXT;
}

/** A program's own log has levels. */
function isEvent(record: unknown): boolean {
  const keys = typeof record === 'object' && record !== null ? Object.keys(record) : [];
  return (
    keys.some((key) => /^(?:type|kind|event|role|step|turn|ts|t|time|timestamp)$/i.test(key)) &&
    !keys.some((key) => /^(?:level|levelname|severity)$/i.test(key))
  );
}

function isTranscript(head: string): boolean {
  const speakers = Array.from(head.matchAll(SPEAKER), ([, speaker = '']) => speaker.toLowerCase());
  return (
    (speakers.length >= 3 && new Set(speakers).size >= 2) || (head.match(PRINTED_TURN)?.length ?? 0) >= 2
  );
}
