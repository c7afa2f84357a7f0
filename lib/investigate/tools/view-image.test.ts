import { expect, it } from 'vitest';
import { investigating } from '@/test/investigator';
import { aRun } from '@/test/run-builder';

const png = 'iVBORw0KGgoAAAA=';
const jpeg = '/9j/4AAQ';

const run = aRun()
  .calls('plot', {}, `saved data:image/png;base64,${png} to disk`, {
    images: [{ mimeType: 'image/png', base64: jpeg }],
  })
  .calls('draw', {}, 'data:image/svg+xml;base64,PHN2Zy8+')
  .calls('scan', {}, `data:image/jpeg;base64,${jpeg}${'A'.repeat(4_000_000)}`)
  .failed();

const view = (input: object) => investigating([run]).call('view_image', { runId: run.id, ...input });

it('shows a span’s images, and those in its text, under their true types', async () => {
  expect((await view({ spanId: 's0' })).image).toEqual({ mimeType: 'image/jpeg', base64: jpeg });
  expect((await view({ spanId: 's0', number: 2 })).image).toEqual({ mimeType: 'image/png', base64: png });
});

it.each([
  [{ spanId: 's0', number: 3 }, 'It holds 2.'],
  [{ spanId: 's1' }, 'no PNG, JPEG, GIF or WebP'],
  [{ spanId: 's2' }, 'is over'],
  [{ spanId: 's9' }, 'No span has this id'],
])('refuses %j', async (input, message) => {
  expect(await view(input)).toEqual({ isError: true, text: expect.stringContaining(message) });
});
