// Makes a run safe to store and to show: no secret, no NUL (Postgres refuses it), no lone surrogate, no NaN.
import type { Review } from '@/lib/review/verdict';
import { digest } from '@/lib/trace/digest';
import { hasMark, withoutTags } from '@/lib/trace/marks';
import type { Run } from '@/lib/trace/run';
import { storable } from '@/lib/trace/storable';
import { tryParseJson } from '../json';
import type { KnownSecrets } from '../redact/known';
import { createRedactor, type Redactor } from '../redact/redact';
import { Numbering } from '../redact/tags';
import { redactTogether, type Rebuild } from '../redact/together';
import { scrubRun } from './scrub-run';

export interface Scrubber {
  /** For a text that stands alone, such as a name, a note or a message. */
  text(text: string): string;
  /** Ids that differed still differ, so that a tree keeps its shape. */
  id(id: string): string;
  /** For texts that are yet to become a run. Each also loses the secrets that the others give away. */
  drafts<Whole>(rebuild: Rebuild<Whole>, known?: KnownSecrets): Whole;
  run(run: Run): Run;
  review(review: Review): Review;
}

export function createScrubber(userPatterns: readonly RegExp[] = []): Scrubber {
  const redact = createRedactor(userPatterns);
  const draft = cleaning(redact);
  const text = (raw: string): string => numbered(draft(raw));
  const id = (raw: string): string => {
    const clean = draft(raw);
    return clean === raw ? raw : `${withoutTags(clean)}~${digest(raw).slice(0, 8)}`;
  };

  const review = (raw: Review): Review => ({
    ...raw,
    id: storable(raw.id),
    mode: raw.mode && storable(raw.mode),
    attributionId: raw.attributionId && storable(raw.attributionId),
    rootSpanId: raw.rootSpanId && id(raw.rootSpanId),
    reviewer: { id: storable(raw.reviewer.id), name: text(raw.reviewer.name) },
    note: raw.note && text(raw.note),
    groupId: raw.groupId && storable(raw.groupId),
    edits: raw.edits.map((edit) => ({
      ...edit,
      quote: { ...edit.quote, text: numbered(storable(redact(edit.quote.text))) },
      ...('why' in edit && { why: text(edit.why) }),
    })),
  });

  return {
    text,
    id,
    review,
    drafts: (rebuild, known) =>
      redactTogether((change) => rebuild(cleaning(change)), userPatterns, { known }),
    run: (raw) =>
      redactTogether((change) => scrubRun(raw, cleaning(change), { text, id }), userPatterns, {
        numbering: new Numbering(raw.id),
      }),
  };
}

const cleaning =
  (redact: Redactor): Redactor =>
  (raw, name) =>
    storable(redact(unescapeJsonText(raw), name));

function numbered(text: string): string {
  if (!hasMark(text)) return text;
  const numbering = new Numbering(withoutTags(text));
  numbering.note(text);
  return numbering.apply(text);
}

/**
 * Writes out the `\u00e9` of JSON text as `é`, so that people can read it and search finds it.
 * An escaped NUL or lone surrogate is written out too, so that parsing the text later cannot bring one back.
 */
function unescapeJsonText(text: string): string {
  if (!/^\s*["[{]/.test(text) || !text.includes('\\u')) return text;
  const unescaped = text.replace(/\\(?:\\|u(0000|(?!00[0-7])[\da-fA-F]{4}))/g, (escape, hex?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : escape,
  );
  return unescaped === text || tryParseJson(text) === undefined ? text : storable(unescaped);
}
