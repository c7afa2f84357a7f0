// After a refusal, or a reply that it could not parse, Claude Code takes back messages that it has already printed.
import type { Line } from '../coding-session/lines';
import { asArray } from '../values';

/** The uuids that a later line names as replaced. */
export function withdrawnIds(lines: readonly Line[]): Set<unknown> {
  return new Set(
    lines.flatMap(({ value }) =>
      [...asArray(value.supersedes), ...asArray(value.retracted_message_uuids)].filter(
        (id) => typeof id === 'string' && id !== value.uuid,
      ),
    ),
  );
}
