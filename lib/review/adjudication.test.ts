import { expect, it } from 'vitest';
import { aReview } from '@/test/reviews';
import { adjudicatingOf, partiesOf, refuseAdjudication, refuseReview } from './adjudication';
import { asImported } from './imported';

const said = (story: string) =>
  story.split(', ').map((each) => aReview(...(each.split(' ') as Parameters<typeof aReview>)));

it.each([
  ['a model, b model', ''],
  ['a model, b grader, c owner', 'ab'],
  ['a model, b model, c model, a grader', 'abc'],
  ['a model, b grader, b model', ''],
  ['a model, b grader, b model, c owner, d owner', 'abc'],
])('after %s, the parties are “%s”', (story, parties) => {
  expect([...partiesOf(said(story))].join('')).toBe(parties);
});

it('warns exactly those whom a contrary review would bar', () => {
  const queues = [[], [{ adjudicatorId: 'c' }]];
  for (const story of ['a model', 'c model', 'a model, c model', 'a model, b grader'])
    for (const person of [{ id: 'c' }, { id: 'c', admin: true }])
      for (const holders of queues) {
        const after = refuseAdjudication(person, holders, said(`${story}, c owner`));
        expect(adjudicatingOf(person, holders, said(story)).atStake, story).toBe(
          after?.refusal === 'forbidden',
        );
      }
});

it('tells each person their own way past an adjudication, unless that was imported', () => {
  const reviews = [...said('a model, b grader'), aReview('c', 'model', { kind: 'adjudication' })];
  expect(refuseReview({ id: 'a' }, [], reviews)?.message).toContain('Another reviewer or an admin');
  expect(refuseReview({ id: 'd' }, [], reviews)?.message).toContain('Adjudicate again');
  expect(refuseReview({ id: 'a' }, [], asImported(reviews))).toBeNull();
});
