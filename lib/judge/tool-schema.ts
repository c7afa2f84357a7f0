import { z } from 'zod';
import { isObject } from '@/lib/import/values';
import type { Tool } from '@/lib/investigate/tool';
import type { ToolSchema } from './conversation';

/** A tool as a model is told of it, with some inputs left out or described anew. */
export function schemaOf({ name, description, input }: Tool, omitted: string[], changed = {}): ToolSchema {
  const kept = Object.entries(input.shape).filter(([key]) => !omitted.includes(key));
  const schema = z.toJSONSchema(z.object({ ...Object.fromEntries(kept), ...changed }), { io: 'input' });
  return {
    name,
    description,
    parameters: JSON.parse(JSON.stringify(schema), plain) as ToolSchema['parameters'],
  };
}

/** An optional input takes null too. Saying so costs tokens in every request, and some servers take no unions. */
function plain(key: string, value: unknown): unknown {
  // llama.cpp unrolls a length into its grammar, and gives up on the whole grammar at a long one.
  if (key === 'maxLength' || key === '$schema' || value === Number.MAX_SAFE_INTEGER) return undefined;
  if (key === 'type' && Array.isArray(value) && value[1] === 'null') return value[0];
  if (!isObject(value) || !Array.isArray(value.anyOf)) return value;
  const { anyOf, ...rest } = value;
  const [first, second] = anyOf as unknown[];
  return isObject(first) && isObject(second) && second.type === 'null' ? { ...first, ...rest } : value;
}
