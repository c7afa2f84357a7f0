-- DropIndex
DROP INDEX "LiveTrace_dueAt_idx";

-- AlterTable
ALTER TABLE "Bundle" ADD COLUMN     "kept" BOOLEAN;

-- AlterTable
ALTER TABLE "LiveTrace" ADD COLUMN     "original" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "LiveTrace_projectId_dueAt_idx" ON "LiveTrace"("projectId", "dueAt");

UPDATE "LiveTrace" SET original = true;
