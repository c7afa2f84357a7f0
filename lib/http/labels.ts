import { z } from 'zod';
import { redacted } from '@/lib/settings/redaction';

const name = z.string().trim().min(1).max(200).transform(redacted).optional();

export const labelsSchema = z.object({ suite: name, harness: name, model: name });
