// A draft is kept for as long as the tab, so that it outlasts its case leaving the desk, a reload and a new sign-in.
import { useState } from 'react';
import { useProjectId, useVisitor } from '@/components/shell/visitor';
import type { RunView } from '@/lib/store/run-view';
import { EMPTY_DRAFT, fitted, type Draft } from './draft';

interface Drafts {
  find(runId: string): Draft;
  keep(runId: string, draft: Draft): void;
  /** Gives the draft that it removes. */
  remove(runId: string): Draft;
}

/** This person's, in this project. */
export function useDrafts(): Drafts {
  const owner = [useVisitor()?.actorId, useProjectId()];
  const keyOf = (runId: string): string => JSON.stringify(['draft', ...owner, runId]);
  function find(runId: string): Draft {
    const kept = sessionStorage.getItem(keyOf(runId));
    return kept === null ? EMPTY_DRAFT : (JSON.parse(kept) as Draft);
  }
  return {
    find,
    keep: (runId, draft) => sessionStorage.setItem(keyOf(runId), JSON.stringify(draft)),
    remove(runId) {
      const draft = find(runId);
      sessionStorage.removeItem(keyOf(runId));
      return draft;
    },
  };
}

/** The draft of the case on show. */
export function useDraft(view: RunView): [Draft, (draft: Draft) => void] {
  const drafts = useDrafts();
  const [draft, setDraft] = useState(() => fitted(drafts.find(view.run.id), view));
  function change(changed: Draft): void {
    setDraft(changed);
    drafts.keep(view.run.id, changed);
  }
  return [draft, change];
}
