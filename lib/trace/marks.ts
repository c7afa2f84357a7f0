// What stands in the place of a secret. lib/import/redact/tags.ts says what a mark's tag is made of.

/** The mark with no tag, which says nothing of which secret it hides. Runs of the first release have only this. */
export const REDACTED = '[REDACTED]';

export const MARK_OPENING = '[REDACTED';

const MARK = /(\[REDACTED(?:-[a-z]{6,12}(?:-\d{1,9})?)?\])/g;

export const hasMark = (text: string): boolean => text.includes(MARK_OPENING);

/** The stretches between the marks at the even places, and the marks at the odd ones. */
export const splitAtMarks = (text: string): string[] => text.split(MARK);

/** For what must be alike whichever secret it held, such as an error's signature or an id. */
export const withoutTags = (text: string): string => (hasMark(text) ? text.replace(MARK, REDACTED) : text);

/** All that is sure to be the same in two copies of a text that were redacted by different patterns. */
export const beforeMarks = (text: string): string => text.split(MARK_OPENING, 1)[0] ?? '';

/** Whether two names are one, or could have been before they were redacted by different patterns. */
export function mayBeSameName(a: string, b: string): boolean {
  if (a === b) return true;
  if (!a.includes(REDACTED) && !b.includes(REDACTED) && hasMark(a) === hasMark(b)) return false;
  return fits(a, b) || fits(b, a);
}

function fits(redacted: string, name: string): boolean {
  const [opening = '', ...rest] = splitAtMarks(redacted);
  return rest.length > 0 && name.startsWith(opening) && name.endsWith(rest.at(-1) ?? '');
}
