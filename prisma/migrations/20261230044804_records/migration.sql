-- DropIndex
DROP INDEX "Run_projectId_gradeId_idx";

-- AlterTable
ALTER TABLE "Bundle" ADD COLUMN     "readerVersion" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "sequence" SERIAL NOT NULL;

-- AlterTable
ALTER TABLE "BundleRun" ADD COLUMN     "hashes" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "outdated" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "corrections" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "knownAs" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "readerVersion" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "unsettled" TEXT;

-- AlterTable
ALTER TABLE "Opinion" ADD COLUMN     "outcome" TEXT;

-- CreateTable
CREATE TABLE "OutcomeTable" (
    "key" SERIAL NOT NULL,
    "bundleId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "opening" TEXT NOT NULL,
    "rows" BYTEA NOT NULL,
    "rivalKey" INTEGER,
    "repeats" BOOLEAN NOT NULL DEFAULT false,
    "dropped" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "OutcomeTable_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "RunRecord" (
    "runKey" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "ids" TEXT[],
    "isOutcome" BOOLEAN NOT NULL,
    "isRegrade" BOOLEAN NOT NULL,
    "isPart" BOOLEAN NOT NULL,
    "roots" TEXT[],
    "isCopy" BOOLEAN NOT NULL,
    "isLive" BOOLEAN NOT NULL,
    "parts" BYTEA[],
    "raw" BYTEA[],

    CONSTRAINT "RunRecord_pkey" PRIMARY KEY ("runKey","hash")
);

-- CreateIndex
CREATE INDEX "OutcomeTable_bundleId_idx" ON "OutcomeTable"("bundleId");

-- CreateIndex
CREATE INDEX "OutcomeTable_name_idx" ON "OutcomeTable"("name");

-- CreateIndex
CREATE INDEX "OutcomeTable_opening_idx" ON "OutcomeTable"("opening");

-- CreateIndex
-- Without a list of pending entries, which each look-up of an id would have to read through.
CREATE INDEX "Run_knownAs_idx" ON "Run" USING GIN ("knownAs") WITH (fastupdate = off);

-- CreateIndex
CREATE INDEX "Run_unsettled_idx" ON "Run"("unsettled");

-- AddForeignKey
ALTER TABLE "OutcomeTable" ADD CONSTRAINT "OutcomeTable_bundleId_fkey" FOREIGN KEY ("bundleId") REFERENCES "Bundle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunRecord" ADD CONSTRAINT "RunRecord_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "Run"("key") ON DELETE CASCADE ON UPDATE CASCADE;

UPDATE "Bundle" b SET sequence = o.place
FROM (SELECT id, row_number() OVER (ORDER BY "createdAt", id) AS place FROM "Bundle") o WHERE o.id = b.id;

UPDATE "Opinion" SET outcome = r.outcome FROM "Run" r WHERE r.key = "runKey";

-- Each run is its own first record, which every upload of it holds.
INSERT INTO "RunRecord" ("runKey", hash, ids, "isOutcome", "isRegrade", "isPart", roots, "isCopy", "isLive", parts, raw)
SELECT r.key, "contentHash", ARRAY[id], format IN ('outcomes', 'swe-bench'), false, t.key IS NOT NULL, '{}', false,
  t.key IS NOT NULL, '{}', '{}'
FROM "Run" r LEFT JOIN "LiveTrace" t ON t."projectId" = r."projectId" AND t."runId" = r.id AND r.path = 'v1/traces';

UPDATE "BundleRun" SET hashes = ARRAY[r."contentHash"] FROM "Run" r WHERE r.key = "runKey";

-- A name that no upload of the run gave was set on the run itself.
UPDATE "Run" r SET "knownAs" = array_remove(ARRAY[id, "gradeId"], NULL), corrections = (
  SELECT coalesce(jsonb_object_agg(label.key, label.value), '{}') FROM jsonb_each(r.labels) label
  WHERE NOT EXISTS (SELECT FROM "BundleRun" JOIN "Bundle" b ON b.id = "bundleId"
    WHERE "runKey" = r.key AND b.labels -> label.key = label.value));

-- The run's parts hold its grade too.
ALTER TABLE "Run" DROP COLUMN "grade", DROP COLUMN "gradeId";
