import { describe, expect, it } from 'vitest';
import { aRun } from '@/test/run-builder';
import { runCheck } from '@/test/run-check';
import { malformedCall } from './malformed-call';

const parameters = JSON.stringify({
  properties: { city: { type: 'string' }, days: { type: 'integer' }, unit: { enum: ['C', 'F'] } },
  required: ['city'],
  additionalProperties: false,
});
const asks = (args) =>
  aRun({ tools: [{ name: 'forecast', description: null, parameters }] })
    .calls('forecast', args, 'Error: bad request')
    .failed();

describe('malformed-call', () => {
  it('holds nothing against a schema that lists no argument', () => {
    const empty = JSON.stringify({ type: 'object', properties: {}, additionalProperties: false });
    const run = aRun({ tools: [{ name: 'forecast', description: null, parameters: empty }] })
      .calls('forecast', { city: 'Oslo' }, 'Rain.')
      .failed();
    expect(runCheck(malformedCall, run)).toEqual([]);
  });

  it.each([
    [{ days: 2 }, 'lacks the required argument "city"'],
    [{ city: 'Oslo', days: '2' }, 'not of type integer'],
    [{ city: 'Oslo', unit: 'K' }, 'not among those allowed'],
    [{ city: 'Oslo', town: 'Oslo' }, 'unknown argument "town"'],
  ])('holds %j against the schema', (args, fault) => {
    expect(runCheck(malformedCall, asks(args))).toMatchObject([
      { mode: 'malformed-arguments', message: expect.stringContaining(fault) },
    ]);
  });

  it('takes the harness’s refusal where no schema is recorded', () => {
    expect(
      runCheck(
        malformedCall,
        aRun().calls('ask', { q: 1 }, 'InputValidationError: q must be text', { status: 'error' }).failed(),
      ),
    ).toMatchObject([{ severity: 'high', recovered: false }]);
  });

  it('allows valid arguments, and a program’s own complaint', () => {
    expect(runCheck(malformedCall, asks({ city: 'Oslo', days: null }))).toEqual([]);
    expect(
      runCheck(malformedCall, aRun().shell('node cli.js', 'Missing required argument: name', 1).failed()),
    ).toEqual([]);
  });
});
