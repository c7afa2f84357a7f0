import { isFurther, isSameAttempt } from '@/lib/trace/identity';
import type { Run } from '@/lib/trace/run';

/** Whether the later run would be stored as the earlier one's next state. */
export function grows(early: Run, late: Run) {
  return early.id === late.id && isSameAttempt(early, late) && isFurther(late, early);
}
