-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "reviewOrigin" TEXT;

-- AlterTable
ALTER TABLE "Review" ADD COLUMN     "importDepth" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "lapsed" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Acceptance" (
    "runKey" INTEGER NOT NULL,
    "reviewSequence" INTEGER NOT NULL,
    "outcome" TEXT NOT NULL,
    "acceptedBy" TEXT,
    "acceptedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Acceptance_pkey" PRIMARY KEY ("runKey")
);

-- CreateTable
CREATE TABLE "GroupVerdict" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "side" TEXT NOT NULL,
    "mode" TEXT,
    "samples" INTEGER[],
    "needed" INTEGER NOT NULL,

    CONSTRAINT "GroupVerdict_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Acceptance_reviewSequence_idx" ON "Acceptance"("reviewSequence");

-- CreateIndex
CREATE INDEX "GroupVerdict_projectId_idx" ON "GroupVerdict"("projectId");

-- AddForeignKey
ALTER TABLE "Acceptance" ADD CONSTRAINT "Acceptance_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "Run"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Acceptance" ADD CONSTRAINT "Acceptance_reviewSequence_fkey" FOREIGN KEY ("reviewSequence") REFERENCES "Review"("sequence") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GroupVerdict" ADD CONSTRAINT "GroupVerdict_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A proposal that is in force stays so, on the runs that it has reached.
INSERT INTO "Acceptance" ("runKey", "reviewSequence", outcome, "acceptedAt")
SELECT r.key, v.sequence, r.outcome, v."createdAt"
FROM "Run" r JOIN "Review" v ON v.sequence = r."proposedBy" WHERE r."verdictSource" = 'proposal';

-- Every review that was made in a project has an audit entry of the same moment, and an import has one of its own. So
-- in a project that has had an import, a review with no entry was imported. An entry vouches for one single review.
CREATE TEMPORARY TABLE imported AS
WITH suspect AS (
  SELECT v.*, r."projectId", r."knownAs" || r.id AS ids,
    'review.' || CASE v.kind WHEN 'single' THEN v.decision WHEN 'group' THEN 'group' ELSE 'adjudicate' END AS action
  FROM "Review" v JOIN "Run" r ON r.key = v."runKey"
  WHERE r."projectId" IN (SELECT "projectId" FROM "AuditEntry" WHERE action = 'review.import')),
entry AS MATERIALIZED (
  SELECT *, substring(detail FROM '[^(]*$') AS tail, substring(detail FROM '([a-z]+)\.$') AS side
  FROM "AuditEntry" WHERE action IN ('review.confirm', 'review.override', 'review.adjudicate', 'review.group')),
-- An entry ends in "(ID): SIDE.", and an id may have brackets of its own: `tail` only makes the join a quick one.
-- The first account took over the local reviewer's reviews, and their entries kept the earlier id.
matched AS (
  SELECT s.sequence, s."runKey", s.action, s.side, s."reviewerId", e.sequence AS entry,
    abs(extract(epoch FROM e."createdAt" - s."createdAt")) AS gap
  FROM suspect s CROSS JOIN LATERAL (SELECT '(' || unnest(s.ids) || '): ' || s.side || '.' AS ending) known
  JOIN entry e ON e."projectId" = s."projectId" AND e.action = s.action AND e.tail = substring(ending FROM '[^(]*$')
  WHERE right(e.detail, length(ending)) = ending AND e."actorId" IN (s."reviewerId", 'local')
    AND e."createdAt" BETWEEN s."createdAt" - interval '1 minute' AND s."createdAt" + interval '10 minutes'),
-- Where like reviews outnumber their entries, those nearest in time to an entry are the member's.
alike AS (SELECT "runKey", action, side, "reviewerId", count(DISTINCT entry) AS entries FROM matched GROUP BY 1, 2, 3, 4),
ranked AS (
  SELECT sequence, entries,
    row_number() OVER (PARTITION BY "runKey", action, side, "reviewerId" ORDER BY min(gap), sequence) AS place
  FROM matched JOIN alike USING ("runKey", action, side, "reviewerId")
  GROUP BY sequence, entries, "runKey", action, side, "reviewerId")
SELECT sequence FROM suspect
EXCEPT SELECT sequence FROM ranked WHERE place <= entries
EXCEPT SELECT s.sequence FROM suspect s
  JOIN entry e ON e."projectId" = s."projectId" AND e.action = 'review.group' AND e.action = s.action AND e.side = s.side
  WHERE e."actorId" IN (s."reviewerId", 'local')
    AND e."createdAt" BETWEEN s."createdAt" - interval '1 minute' AND s."createdAt" + interval '10 minutes';

-- The ids and names are those that lib/review/imported.ts gives.
CREATE TEMPORARY TABLE renamed AS
SELECT id AS given, name || ' (imported)' AS name,
  'imported:' || left(encode(sha256(convert_to('[' || to_json(id)::text || ',' || to_json(name)::text || ']', 'UTF8')), 'hex'), 20) AS id
FROM "Reviewer" WHERE id IN (SELECT "reviewerId" FROM "Review" JOIN imported USING (sequence));

INSERT INTO "Reviewer" (id, name) SELECT id, name FROM renamed ON CONFLICT DO NOTHING;

UPDATE "Review" v SET "importDepth" = 1, "reviewerId" = renamed.id, blind = false, random = false
FROM imported, renamed WHERE v.sequence = imported.sequence AND v."reviewerId" = renamed.given;

DROP TABLE imported, renamed;

UPDATE "Run" SET "reviewOrigin" = CASE WHEN depth = 0 THEN 'member' ELSE 'imported' END
FROM (SELECT "runKey", min("importDepth") AS depth FROM "Review" WHERE "withdrawnAt" IS NULL AND NOT stale GROUP BY "runKey") v
WHERE key = v."runKey";

-- A group verdict rests on those earlier reviews of its runs' kin that still hold, so none lapses by the upgrade. One
-- with no such samples gets no row, and stays until it is undone.
INSERT INTO "GroupVerdict" (id, "projectId", side, mode, samples, needed)
SELECT g.id, g."projectId", g.side, g.mode, array_agg(v.sequence), least(3, count(DISTINCT v."runKey"))
FROM (
  SELECT "groupId" AS id, min("projectId") AS "projectId", min(v.side) AS side, min(v.mode) AS mode,
    mode() WITHIN GROUP (ORDER BY kin) AS kin, min(sequence) AS sequence
  FROM "Review" v JOIN "Run" ON key = "runKey" WHERE kind = 'group' AND "importDepth" = 0 AND "groupId" IS NOT NULL
  GROUP BY "groupId") g
JOIN "Run" r ON r."projectId" = g."projectId" AND r.kin = g.kin AND r."verdictSource" = 'review' AND r.side = g.side
JOIN "Review" v ON v."runKey" = r.key AND v.kind <> 'group' AND v.side = g.side AND v.sequence < g.sequence
WHERE v."importDepth" = 0 AND v."withdrawnAt" IS NULL AND NOT v.stale AND NOT EXISTS (
  SELECT FROM "Review" o WHERE o."runKey" = r.key AND o."reviewerId" = v."reviewerId" AND o.side <> v.side
    AND o."withdrawnAt" IS NULL AND (o."createdAt", o.sequence) > (v."createdAt", v.sequence))
GROUP BY g.id, g."projectId", g.side, g.mode HAVING g.mode IS NULL OR bool_or(r.mode = g.mode);
