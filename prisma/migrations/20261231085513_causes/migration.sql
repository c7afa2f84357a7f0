-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "grouping" JSONB;

-- CreateTable
CREATE TABLE "RuleProposal" (
    "key" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "rule" JSONB NOT NULL,
    "why" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RuleProposal_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE UNIQUE INDEX "RuleProposal_projectId_id_key" ON "RuleProposal"("projectId", "id");

-- AddForeignKey
ALTER TABLE "RuleProposal" ADD CONSTRAINT "RuleProposal_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
