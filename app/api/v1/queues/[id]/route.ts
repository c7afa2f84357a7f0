import { found, HttpError } from '@/lib/http/errors';
import { requireReviewers } from '@/lib/http/queues';
import { route } from '@/lib/http/route';
import { ALL_FAILURES, queueSchema } from '@/lib/review/queue';
import { findQueue, removeQueue, saveQueue } from '@/lib/store/review-queues';

export const PUT = route({ summary: 'Change a queue', role: 'engineer', body: queueSchema }, async (call) => {
  if (call.id === ALL_FAILURES && (call.body.blind || Object.keys(call.body.filter).length > 0)) {
    throw new HttpError(
      400,
      'The queue of all failures has no filter and is not blind. Make another for that.',
    );
  }
  await requireReviewers(call, call.body, found(await findQueue(call.project.id, call.id), 'queue'));
  return found(await saveQueue(call.acting, call.body, call.id), 'queue');
});

export const DELETE = route(
  { summary: 'Delete a queue; its reviews stay', role: 'engineer', blindSafe: true },
  async ({ acting, id }) => {
    if (id === ALL_FAILURES) throw new HttpError(400, 'The queue of all failures cannot be deleted.');
    return { removed: found((await removeQueue(acting, id)) || null, 'queue') };
  },
);
