-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "sourceNames" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "tag" DOUBLE PRECISION NOT NULL DEFAULT floor((random() * (1000000000)::double precision));

-- Every stored label outranked the source, so each becomes a correction, and the run shows what it showed.
UPDATE "Run" SET corrections = labels, labels = labels - ARRAY(SELECT jsonb_object_keys(corrections)),
  "sourceNames" = jsonb_strip_nulls(jsonb_build_object('suite', suite, 'harness', harness, 'model', model))
    - ARRAY(SELECT jsonb_object_keys(labels));

-- The source's names under those are only in the run's parts. An empty hash has its row written from them again.
UPDATE "Run" SET "contentHash" = '', unsettled = 'names' WHERE corrections <> '{}';
