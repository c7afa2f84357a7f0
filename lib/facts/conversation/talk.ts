import { MAIN_AGENT } from '@/lib/trace/span';
import { perRun } from '../view';
import { userScript, userStop } from './simulated-user';

/** Whether the replies are the work, and no mere remarks on it: with no tools, with a simulated user, or among peers. */
export const isTalk = perRun((view): boolean => {
  if (view.calls.length === 0 || userScript(view).length > 0 || userStop(view)) return true;
  const speakers = new Set(view.replies.map(({ agent }) => agent));
  return speakers.size > 1 && !speakers.has(MAIN_AGENT);
});
