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
  SELECT *, substring(detail FROM '\(([^()]+)\): [a-z]+\.$') AS "runId", substring(detail FROM '([a-z]+)\.$') AS side
  FROM "AuditEntry" WHERE action IN ('review.confirm', 'review.override', 'review.adjudicate', 'review.group')),
-- The first account took over the local reviewer's reviews, and their entries kept the earlier id.
matched AS (
  SELECT s.sequence, s."runKey", s.action, s.side, s."reviewerId", e.sequence AS entry
  FROM suspect s CROSS JOIN LATERAL unnest(s.ids) AS known (id)
  JOIN entry e ON e."projectId" = s."projectId" AND e."runId" = known.id AND e.action = s.action AND e.side = s.side
  WHERE e."actorId" IN (s."reviewerId", 'local')
    AND e."createdAt" BETWEEN s."createdAt" - interval '1 minute' AND s."createdAt" + interval '10 minutes'),
vouched AS (
  SELECT (array_agg(DISTINCT sequence ORDER BY sequence))[1:count(DISTINCT entry)] AS sequences
  FROM matched GROUP BY "runKey", action, side, "reviewerId")
SELECT sequence FROM suspect
EXCEPT SELECT unnest(sequences) FROM vouched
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

-- A group verdict rested on the reviews of its runs' kin that stood when it was given. One whose samples cannot be
-- found gets no row, and stays until it is undone.
INSERT INTO "GroupVerdict" (id, "projectId", side, mode, samples, needed)
SELECT g.id, g."projectId", g.side, g.mode, array_agg(v.sequence), least(3, count(DISTINCT v."runKey"))
FROM (
  SELECT "groupId" AS id, min("projectId") AS "projectId", min(v.side) AS side, min(v.mode) AS mode,
    mode() WITHIN GROUP (ORDER BY kin) AS kin, min(sequence) AS sequence, min(v."createdAt") AS "createdAt"
  FROM "Review" v JOIN "Run" ON key = "runKey" WHERE kind = 'group' AND "importDepth" = 0 AND "groupId" IS NOT NULL
  GROUP BY "groupId") g
JOIN "Run" r ON r."projectId" = g."projectId" AND r.kin = g.kin
JOIN "Review" v ON v."runKey" = r.key AND v.kind <> 'group' AND v.side = g.side AND v.sequence < g.sequence
  AND (v."withdrawnAt" IS NULL OR v."withdrawnAt" > g."createdAt")
GROUP BY g.id, g."projectId", g.side, g.mode;
