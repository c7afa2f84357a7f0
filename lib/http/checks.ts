import { z } from 'zod';
import { CHECKS } from '@/lib/diagnose/checks/all';
import { found } from './errors';

export const mutingSchema = z.object({ muted: z.boolean() });

export function requireCheck(id: string): string {
  return found(
    CHECKS.find((each) => each.id === id),
    'built-in check',
  ).id;
}
