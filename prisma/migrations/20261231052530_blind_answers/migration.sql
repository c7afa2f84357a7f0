-- AlterTable
ALTER TABLE "Review" ADD COLUMN     "revealed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Queue" ADD COLUMN     "formerAssignees" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- Nothing recorded who opened a run after answering it. An answer that was undone is taken for a slip.
UPDATE "Review" SET revealed = true WHERE blind AND "withdrawnAt" IS NULL;
