-- AlterTable
ALTER TABLE "JudgeJob" ADD COLUMN     "rejections" JSONB[] DEFAULT ARRAY[]::JSONB[];
