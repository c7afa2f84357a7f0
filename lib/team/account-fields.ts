import { z } from 'zod';
import { storable } from '@/lib/trace/storable';

export const PASSWORD_LENGTH = { least: 10, most: 128 };

export const nameSchema = z.string().trim().min(1).max(100).transform(storable);

export const emailSchema = z.string().trim().toLowerCase().pipe(z.email().max(200));

export const passwordSchema = z.string().min(PASSWORD_LENGTH.least).max(PASSWORD_LENGTH.most);

export const accountSchema = z.object({
  name: nameSchema,
  email: emailSchema,
  password: passwordSchema,
});

export type AccountFields = z.output<typeof accountSchema>;
