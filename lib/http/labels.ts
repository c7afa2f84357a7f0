import { z } from 'zod';
import { redacted } from '@/lib/settings/redaction';

const name = z.string().trim().min(1).max(200).transform(redacted).optional();
const change = name.nullable().describe('Null takes the correction back.');

export const labelsSchema = z.object({ suite: name, harness: name, model: name });

export const nameChangesSchema = z
  .object({ suite: change, harness: change, model: change })
  .refine((changes) => Object.keys(changes).length > 0, 'Give a suite, harness or model.');
