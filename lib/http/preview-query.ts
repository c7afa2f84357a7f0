import { z } from 'zod';

/** A preview goes through a bounded number of runs. `from` takes the last reply's `next`. */
export const previewQuerySchema = z.object({ from: z.coerce.number().pipe(z.int32()).optional() });
