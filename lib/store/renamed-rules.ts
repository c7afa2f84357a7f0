// Reviews refer to a rule by its check's id, which holds the rule's name.
import { ruleCheckId } from '@/lib/diagnose/rules/match';
import type { Rule } from '@/lib/diagnose/rules/rule';
import type { Transaction } from './connection';
import { storableJson } from './packing';

/** A renamed rule keeps its record under review, and its dismissed findings stay dismissed. */
export async function followRenamedRules(
  tx: Transaction,
  projectId: string,
  edits: readonly { from: Rule; to: Rule }[],
): Promise<void> {
  const renamed = edits.filter(({ from, to }) => from.name !== to.name);
  if (renamed.length === 0) return;
  const ids = storableJson(Object.fromEntries(renamed.map(({ from, to }) => [from, to].map(ruleCheckId))));
  await tx.$executeRaw`
    UPDATE "Attribution" a SET body = jsonb_set(body, '{check}', ${ids}::jsonb -> (body->>'check')) FROM "Run" r
    WHERE r.key = a."runKey" AND r."projectId" = ${projectId} AND jsonb_exists(${ids}::jsonb, body->>'check')`;
  await tx.$executeRaw`
    UPDATE "Review" v SET edits = (
      SELECT jsonb_agg(COALESCE(jsonb_set(edit, '{check}', ${ids}::jsonb -> (edit->>'check')), edit) ORDER BY place)
      FROM jsonb_array_elements(v.edits) WITH ORDINALITY AS e(edit, place))
    FROM "Run" r WHERE r.key = v."runKey" AND r."projectId" = ${projectId} AND v.edits <> '[]'`;
}
