// A group is a cause that an investigator named. It gathers runs under one repair, and never gives a run its side.
import { blameOf } from '@/lib/review/blame';
import type { Side } from '@/lib/taxonomy/sides';
import { digest } from '@/lib/trace/digest';
import type { Attribution, Cause, Grouping } from './diagnosis';

const PREFIX = 'group:';

export interface CauseGroup {
  name: string;
  side: Side;
}

/** A run's place in a group. */
export type Membership = CauseGroup & Grouping;

/** It leaves the mode out, so that runs of several modes are one repair. */
export function groupCause({ name, side }: CauseGroup): Cause {
  return { title: name, signature: PREFIX + digest([side, name.toLowerCase().replace(/\s+/g, ' ')]) };
}

export const isGroupCause = (cause: Cause | null): boolean => cause?.signature.startsWith(PREFIX) ?? false;

/** The attribution with the group's cause and repair, for as long as its own evidence names the group's side. */
export function inGroup(attribution: Attribution, membership: Membership | null): Attribution {
  if (!membership || !attribution.cause || blameOf(attribution) !== membership.side) return attribution;
  const { by, repair } = membership;
  const cause = { ...groupCause(membership), grouping: { by, repair } };
  return { ...attribution, cause, repair, ownCause: attribution.cause };
}

/** The cause that the run's own evidence gives. */
export const ownCauseOf = ({ cause, ownCause }: Attribution): Cause | null => ownCause ?? cause;
