import type { Review } from '@/lib/review/verdict';

let made = 0;

/** A single review by `by`, later than every one before it. */
export function aReview(by: string, side: Review['side'], fields: Partial<Review> = {}): Review {
  return {
    ...{
      id: `review-${++made}`,
      decision: 'override',
      side,
      mode: null,
      rootSpanId: null,
      attributionId: 'a1',
    },
    ...{
      reviewer: { id: by, name: by },
      note: null,
      kind: 'single',
      groupId: null,
      blind: false,
      random: false,
    },
    ...{ edits: [], proposes: true, createdAt: new Date(made * 1000).toISOString(), withdrawnAt: null },
    ...{ outcome: 'failed', stale: false, lapsed: false, imported: false, importDepth: 0 },
    ...fields,
  };
}

export function acting({ projectId }: { projectId: string }, name = 'local', admin = false) {
  return { projectId, actor: { id: name, name }, admin };
}
