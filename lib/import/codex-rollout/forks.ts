// A fork opens with a copy of its parent's history, the parent's own first line included. Codex stamps the copies with
// the time of the fork, and marks neither them nor their end.
import type { Line } from '../coding-session/lines';
import { jsonText } from '../json';
import { isOutputItem, isReplyItem } from '../messages/responses';
import { asTime } from '../time';
import { asObject, asString, at } from '../values';

/** The copy is written in one go. A model takes longer than this to answer. */
const LONGEST_PAUSE_MS = 1000;

/** What Codex writes when a call of the model is over. */
const CLOSING_TYPES = new Set<unknown>(['token_count', 'task_complete', 'turn_aborted', 'compacted']);

export function holdsCopiedHistory(lines: readonly Line[]): boolean {
  const ids = lines.flatMap(({ value }) =>
    value.type === 'session_meta' ? [at(value, 'payload', 'id')] : [],
  );
  return new Set(ids).size > 1;
}

/** The id of the session that this one was forked from. */
export function forkedFrom(lines: readonly Line[]): string | null {
  const metas = lines.flatMap(({ value }) =>
    value.type === 'session_meta' ? [asObject(value.payload)] : [],
  );
  return asString(metas[0]?.forked_from_id ?? metas.find(({ id }) => id !== metas[0]?.id)?.id);
}

/** The copies in a fork that is a run of its own. `parent` is empty where the parent did not come with it. */
export function copiedLines(lines: readonly Line[], parent: readonly Line[]): Line[] {
  const opening = lines.slice(1, Math.max(endByTime(lines), endByParent(lines, parent)));
  // The fork's own prompt may follow at once, so the copy ends with the last thing that took a model.
  const end = opening.findLastIndex(({ value }) => {
    const payload = asObject(value.payload);
    return isReplyItem(payload) || isOutputItem(payload) || CLOSING_TYPES.has(payload.type ?? value.type);
  });
  return opening.slice(0, end + 1);
}

function endByTime(lines: readonly Line[]): number {
  let latest = asTime(lines[0]?.value.timestamp);
  if (latest === null || !holdsCopiedHistory(lines)) return 0;
  for (const [position, { value }] of lines.entries()) {
    const time = asTime(value.timestamp);
    if (time === null || time - latest >= LONGEST_PAUSE_MS) return position;
    latest = Math.max(latest, time);
  }
  return lines.length;
}

function endByParent(lines: readonly Line[], parent: readonly Line[]): number {
  const keyOf = ({ value }: Line): string => jsonText(value.payload ?? null);
  const history = new Set(parent.map(keyOf));
  const end = lines.findIndex((line) => line.value.type !== 'session_meta' && !history.has(keyOf(line)));
  return end === -1 ? lines.length : end;
}
