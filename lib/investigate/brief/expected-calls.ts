// For graders of conversations: the calls that were expected, beside those that were made.
import { departures, type Call, type WrongCall } from '@/lib/facts/grade/expected-calls';
import { missingOutputs } from '@/lib/facts/grade/expected-outputs';
import type { RunView } from '@/lib/facts/view';
import { elastic, fixed, type Elastic } from '../elastic';
import { spanMark } from '../span-ids';
import { placeOf } from './layout';

const MOST_CALLS = 60;

const spelled = ({ name, args, by }: Call): string =>
  `${by === 'user' ? '<user> ' : ''}${name} ${JSON.stringify(args)}`;

const valueText = (value: unknown): string => (value === undefined ? 'absent' : JSON.stringify(value));

const differing = ({ differences }: WrongCall): string =>
  differences
    .map(
      ({ keys, given, wanted }) => `${keys.join('/')} is ${valueText(given)}, expected ${valueText(wanted)}`,
    )
    .join('; ');

export function expectedCalls(view: RunView): Elastic[] {
  const unsaid = missingOutputs(view).map(({ value }) =>
    elastic('expected in a reply, and not found: ', value),
  );
  const found = departures(view);
  if (!found) return unsaid;
  const { wrong, reworded, extra, missing, needless, expected } = found;
  const unmade = new Set([...missing, ...needless]);
  const [first] = expected;
  const strong = { weight: 3, least: 150 };
  return [
    ...[...wrong, ...reworded].map((call) =>
      elastic(`made otherwise: ${spanMark(call.span.id)} `, `${call.name}: ${differing(call)}`, strong),
    ),
    ...extra.map((call) =>
      elastic(`made, and not expected: ${spanMark(call.span.id)} `, spelled(call), strong),
    ),
    ...unsaid,
    fixed(first ? `The expected calls, in ${placeOf(first.at.quote)}:` : 'The grader expects no call.'),
    ...expected
      .slice(0, MOST_CALLS)
      .map((call) =>
        elastic(unmade.has(call) ? 'NOT MADE: ' : '', spelled(call), unmade.has(call) ? strong : { head: 1 }),
      ),
  ];
}
