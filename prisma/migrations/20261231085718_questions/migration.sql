-- AlterTable
ALTER TABLE "JudgeJob" ADD COLUMN     "questionId" TEXT;

-- CreateTable
CREATE TABLE "Question" (
    "projectId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "filter" JSONB NOT NULL,
    "saved" BOOLEAN NOT NULL,
    "asker" TEXT NOT NULL,
    "askedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "judgesLater" BOOLEAN NOT NULL DEFAULT false,
    "laterJobId" TEXT,

    CONSTRAINT "Question_pkey" PRIMARY KEY ("projectId","id")
);

-- CreateTable
CREATE TABLE "QuestionRun" (
    "projectId" TEXT NOT NULL,
    "questionId" TEXT NOT NULL,
    "runKey" INTEGER NOT NULL,
    "forJudge" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "QuestionRun_pkey" PRIMARY KEY ("questionId","runKey")
);

-- CreateIndex
CREATE INDEX "QuestionRun_runKey_idx" ON "QuestionRun"("runKey");

-- AddForeignKey
ALTER TABLE "JudgeJob" ADD CONSTRAINT "JudgeJob_projectId_questionId_fkey" FOREIGN KEY ("projectId", "questionId") REFERENCES "Question"("projectId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "QuestionRun" ADD CONSTRAINT "QuestionRun_projectId_questionId_fkey" FOREIGN KEY ("projectId", "questionId") REFERENCES "Question"("projectId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "QuestionRun" ADD CONSTRAINT "QuestionRun_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "Run"("key") ON DELETE CASCADE ON UPDATE CASCADE;
