import { expect, test } from 'vitest';
import { providerUsage } from '@/lib/import/usage';
import { assembleStream } from './streamed-reply';

test('counts that a message_delta repeats as null keep their first values', () => {
  const first = { input_tokens: 100, cache_read_input_tokens: 5000, output_tokens: 1 };
  const events = [
    { type: 'message_start', message: { usage: first } },
    {
      type: 'message_delta',
      usage: { input_tokens: null, cache_read_input_tokens: null, output_tokens: 10 },
    },
  ];
  const { body } = assembleStream(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  expect(providerUsage(body.usage)).toMatchObject({ input: 5100, cached: 5000, output: 10 });
});
