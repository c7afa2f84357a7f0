// A file may have many problems, one for each bad record, and still give runs. So files are counted, not problems.
import { formatCount, plural } from '@/lib/words/figures';
import type { Problem } from './importer';

/** Of one file, and of one upload. */
export const MOST_PROBLEMS = { file: 20, upload: 5000 };

const filesOf = (problems: readonly Problem[]): Set<string> => new Set(problems.map(({ path }) => path));

export const countFiles = (problems: readonly Problem[]): number => filesOf(problems).size;

/** The problems that an upload keeps. The last one, under the upload's name, stands for the rest. */
export function listedProblems(problems: readonly Problem[], name: string): Problem[] {
  const listed = problems.slice(0, MOST_PROBLEMS.upload);
  if (listed.length === problems.length) return listed;
  const more = plural(problems.length - listed.length, 'more problem');
  return [
    ...listed,
    {
      path: name,
      message: `${more} in ${plural(countFiles(problems.slice(listed.length)), 'file')}: not listed.`,
    },
  ];
}

/** Such as "2 files", for what `listedProblems` gave. */
export function filesWithProblems(listed: readonly Problem[]): string {
  const files = plural(countFiles(listed.slice(0, MOST_PROBLEMS.upload)), 'file');
  return listed.length > MOST_PROBLEMS.upload ? `at least ${files}` : files;
}

/** Passes on each file's first problems, and only counts the others, of which there may be millions. */
export class ProblemTally {
  private readonly counts = new Map<string, number>();

  admits({ path }: Problem): boolean {
    const count = (this.counts.get(path) ?? 0) + 1;
    this.counts.set(path, count);
    return count <= MOST_PROBLEMS.file;
  }

  rest(): Problem[] {
    return [...this.counts]
      .filter(([, count]) => count > MOST_PROBLEMS.file)
      .map(([path, count]) => ({
        path,
        message: `Besides these, ${formatCount(count - MOST_PROBLEMS.file)} more of its records were left out.`,
      }));
  }
}
