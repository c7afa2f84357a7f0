// Holds arguments against the top level of a tool's JSON Schema. A full validator would compile code and run
// regular expressions that come from the trace, which is untrusted.
import { asArray, asObject, isObject, type JsonObject } from '@/lib/import/values';

const IS_OF_TYPE = new Map<unknown, (value: unknown) => boolean>([
  ['string', (value) => typeof value === 'string'],
  ['number', (value) => typeof value === 'number' || typeof value === 'bigint'],
  ['integer', (value) => Number.isInteger(value) || typeof value === 'bigint'],
  ['boolean', (value) => typeof value === 'boolean'],
  ['array', Array.isArray],
  ['object', isObject],
  ['null', (value) => value === null],
]);

/** How the arguments depart from the schema, as the end of a sentence, or null where they fit. */
export function schemaBreach(args: JsonObject, schema: JsonObject): string | null {
  const missing = asArray(schema.required).find(
    (key) => typeof key === 'string' && !Object.hasOwn(args, key),
  );
  if (typeof missing === 'string') return `lacks the required argument "${missing}"`;
  const properties = asObject(schema.properties);
  // Some sources record every tool with an empty list of arguments.
  if (Object.keys(properties).length === 0) return null;
  for (const [key, value] of Object.entries(args)) {
    if (!Object.hasOwn(properties, key)) {
      if (schema.additionalProperties === false && !schema.patternProperties)
        return `has the unknown argument "${key}"`;
      continue;
    }
    // Many providers send null for an optional argument that was left out.
    if (value === null) continue;
    const { type, enum: allowed } = asObject(properties[key]);
    const types = [type].flat().filter((name) => IS_OF_TYPE.has(name));
    if (types.length > 0 && !types.some((name) => IS_OF_TYPE.get(name)?.(value))) {
      return `gives "${key}" a value that is not of type ${types.join(' or ')}`;
    }
    if (Array.isArray(allowed) && typeof value === 'string' && !allowed.includes(value)) {
      return `gives "${key}" a value that is not among those allowed`;
    }
  }
  return null;
}
