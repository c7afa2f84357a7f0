import path from 'node:path';

/**
 * Gives a function that names each of these paths in a bundle: by its own name, with as many folders above it as tell
 * them all apart. Otherwise monday/results.csv and tuesday/results.csv would be one table that came twice.
 */
export function namerOf(paths: readonly string[]): (location: string) => string {
  const ending = (location: string, depth: number): string =>
    path.resolve(location).split(path.sep).filter(Boolean).slice(-depth).join('/') || 'bundle';
  const countAt = (depth: number): number => new Set(paths.map((one) => ending(one, depth))).size;
  const all = countAt(Infinity);
  let depth = 1;
  while (countAt(depth) < all) depth++;
  return (location) => ending(location, depth);
}
