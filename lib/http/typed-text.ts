// What people type is stored and shown, and so is redacted as a trace's text is.
import { redacted } from '@/lib/settings/redaction';
import { storable } from '@/lib/trace/storable';

/** The fields of any JSON body that hold free text. The others name something, or are credentials of our own. */
const TYPED_FIELDS = new Set(['name', 'note', 'why', 'repair', 'group', 'suite', 'scoreName']);

/** For `JSON.parse`. Postgres takes no NUL and no lone surrogate, so none gets past here either. */
export function reviveText(field: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return TYPED_FIELDS.has(field) ? redacted(value) : storable(value);
}
