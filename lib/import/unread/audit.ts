// Holds a reader's drafts back until they have been compared with their source, so that each can carry the warning.
import type { RunDraft } from '../importer';
import { textsOf } from './snippets';

/** Drafts are held up to about this many characters. Of a larger source, the opening speaks for the rest. */
const HELD_CHARACTERS = 2 ** 24;

/** What a field costs in memory besides its characters. */
const FIELD_WEIGHT = 50;

type WarningsOf = (draft: RunDraft) => string[];

/** `isAll` is false where the reader has more drafts to give. */
type Compare = (drafts: readonly RunDraft[], isAll: boolean) => WarningsOf;

export function* audited(drafts: Iterable<RunDraft>, compare: Compare): Generator<RunDraft> {
  const held: RunDraft[] = [];
  let weight = 0;
  let warningsOf: WarningsOf | null = null;
  try {
    for (const draft of drafts) {
      if (!warningsOf && weight > HELD_CHARACTERS) warningsOf = compare(held, false);
      held.push(draft);
      if (warningsOf) yield* release(held, warningsOf);
      else for (const text of textsOf(draft)) weight += FIELD_WEIGHT + (text?.length ?? 0);
    }
    warningsOf ??= compare(held, true);
  } catch (error) {
    // What the reader gave before it failed still comes in, and its refusal says that the rest did not.
    yield* held;
    throw error;
  }
  yield* release(held, warningsOf);
}

function* release(held: RunDraft[], warningsOf: WarningsOf): Generator<RunDraft> {
  for (const draft of held.splice(0)) {
    const warnings = warningsOf(draft);
    yield warnings.length > 0 ? { ...draft, warnings: warnings.concat(draft.warnings ?? []) } : draft;
  }
}
