-- AlterTable
ALTER TABLE "Bundle" ADD COLUMN     "notices" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "grading" JSONB,
ADD COLUMN     "reported" JSONB,
ADD COLUMN     "retriedAs" TEXT,
ADD COLUMN     "scoreName" TEXT,
ADD COLUMN     "scores" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "slot" TEXT,
ADD COLUMN     "slotAt" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Review" ADD COLUMN     "outcome" TEXT,
ADD COLUMN     "stale" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "SuiteGrading" (
    "projectId" TEXT NOT NULL,
    "suite" TEXT NOT NULL,
    "scoreName" TEXT,
    "passMark" DOUBLE PRECISION NOT NULL,
    "lowerIsBetter" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "SuiteGrading_pkey" PRIMARY KEY ("projectId","suite")
);

-- CreateIndex
CREATE INDEX "Run_projectId_slot_idx" ON "Run"("projectId", "slot");

-- AddForeignKey
ALTER TABLE "SuiteGrading" ADD CONSTRAINT "SuiteGrading_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A review speaks of the outcome that its run had.
UPDATE "Review" SET outcome = r.outcome FROM "Run" r WHERE r.key = "runKey";
