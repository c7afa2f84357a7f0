import { group } from 'd3-array';
import { plural } from '@/lib/words/figures';

/** Up to this many are listed one by one. */
const MOST_APART = 3;

/** Where in a file something lies does not set one message apart from another. */
const PLACE = / \(under .*?\)(?=,| and its | went )/g;

/** Where many files have one message, the first speaks for the rest. */
export function gatherAlike<Remark extends { message: string }>(remarks: readonly Remark[]): Remark[] {
  return [...group(remarks, ({ message }) => message.replace(PLACE, '')).values()].flatMap((alike) => {
    const [first] = alike;
    if (!first || alike.length <= MOST_APART) return alike;
    return {
      ...first,
      message: `${first.message} The same goes for ${plural(alike.length - 1, 'more file')}.`,
    };
  });
}
