// What one bundle may hold. The limits of a file and of a run are in lib/import/limits.ts.

const GIB = 2 ** 30;

export const BUNDLE_LIMITS = {
  /** One uploaded file or archive, as it is sent. */
  bytes: 8 * GIB,
  unpackedBytes: 32 * GIB,
  files: 500_000,
  /** Layers of packing: a tar.gz is two. */
  nesting: 8,
  /** Traces shrink 5 to 50 times, and a deflate bomb about 1,000 times. */
  expansion: 250,
  /** Any archive may unpack to this size: a trace that repeats its history in every call can pass `expansion`. */
  freeExpansionBytes: GIB,
  /** What is in memory at once, unpacked: a row group of a Parquet table, or a whole workbook. */
  tableBytes: 400 * 2 ** 20,
  tableValues: 30_000_000,
};

export type BundleLimits = typeof BUNDLE_LIMITS;

/** Stops the unpacking of a whole archive, where other errors lose one entry. */
export class LimitError extends Error {}
