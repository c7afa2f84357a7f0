import fc from 'fast-check';
import { expect, it } from 'vitest';
import { queryString } from '@/lib/review/run-filter';
import { inProject, projectIn } from './project-link';

it.each([
  ['/runs', '/runs?project=default'],
  ['/review?closed', '/review?closed&project=default'],
  ['/scoreboard/definitions#repairs', '/scoreboard/definitions?project=default#repairs'],
  ['/runs?project=', '/runs?project=default'],
  ['/runs?', '/runs?project=default'],
  ['?cursor=5', '?cursor=5&project=default'],
  ['/runs#a?project=lab', '/runs?project=default#a?project=lab'],
])('names the project in %s', (address, named) => {
  expect(inProject(address, 'default')).toBe(named);
});

it.each(['/?project=lab', '#content', 'https://example.test/', '//example.test/'])('leaves %s', (address) => {
  expect(inProject(address, 'default')).toBe(address);
});

it('keeps any filter, and is not misled by one that reads like a project', () => {
  const text = fc.oneof(fc.string(), fc.constantFrom('&project=other', '?project=other', '#'));
  fc.assert(
    fc.property(text, fc.string({ minLength: 1 }), (q, projectId) => {
      const address = inProject(`/runs${queryString({ q })}`, projectId);
      expect(projectIn(address)).toBe(projectId);
      expect(new URL(address, 'http://host').searchParams.get('q')).toBe(q);
    }),
  );
});
