import { mutingSchema, requireCheck } from '@/lib/http/checks';
import { route } from '@/lib/http/route';
import { muteCheck } from '@/lib/store/muted-checks';

export const PATCH = route(
  { summary: 'Mute or unmute a built-in check', role: 'admin', body: mutingSchema },
  async ({ acting, id, body: { muted } }) => {
    await muteCheck(acting, requireCheck(id), muted);
    return { check: id, muted };
  },
);
