-- CreateTable
CREATE TABLE "Analysis" (
    "sequence" BIGSERIAL NOT NULL,
    "runKey" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "contentHash" TEXT NOT NULL,
    "outcome" TEXT,
    "label" TEXT,
    "digest" TEXT NOT NULL,
    "body" BYTEA NOT NULL,

    CONSTRAINT "Analysis_pkey" PRIMARY KEY ("runKey","kind","name")
);

-- CreateIndex
CREATE INDEX "Analysis_kind_name_label_idx" ON "Analysis"("kind", "name", "label");

-- AddForeignKey
ALTER TABLE "Analysis" ADD CONSTRAINT "Analysis_runKey_fkey" FOREIGN KEY ("runKey") REFERENCES "Run"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- Every opinion so far is the judge's, of a run that was lost when it was judged. One of other content no longer counted.
INSERT INTO "Analysis" ("runKey", kind, name, version, author, "contentHash", outcome, digest, body)
SELECT "runKey", 'opinion', 'judge', '1', 'judge', "contentHash",
  CASE WHEN outcome = 'errored' THEN outcome ELSE 'failed' END, digest, body
FROM "Opinion" o
WHERE EXISTS (SELECT FROM "Run" r WHERE key = o."runKey" AND (r."contentHash" = o."contentHash"
  -- An earlier migration has emptied the hash of each renamed run, whose record still has it.
  OR r."contentHash" = '' AND o."contentHash" IN (SELECT hash FROM "RunRecord" WHERE "runKey" = key)))
ORDER BY "runKey";

DROP TABLE "Opinion";

-- An analysis quotes the content that it was made from, and goes with it. A run that is being merged has an empty hash,
-- and may come out with the content that it had.
CREATE FUNCTION drop_outdated_analyses() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "Analysis" WHERE "runKey" = NEW.key AND "contentHash" <> NEW."contentHash";
  RETURN NULL;
END $$;

CREATE TRIGGER drop_outdated_analyses AFTER UPDATE OF "contentHash" ON "Run" FOR EACH ROW
WHEN (NEW."contentHash" <> OLD."contentHash" AND NEW."contentHash" <> '') EXECUTE FUNCTION drop_outdated_analyses();
