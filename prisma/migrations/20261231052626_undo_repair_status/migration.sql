-- AlterTable
ALTER TABLE "RepairMark" ADD COLUMN     "earlierMarkedAt" TIMESTAMP(3),
ADD COLUMN     "earlierStatus" "RepairStatus";
