import { expect } from 'vitest';
import type { Casebook } from '@/lib/investigate/casebook';
import { investigating } from './investigator';

const SHORTEST_REPLY = 3000;

/** Every page of a tool's answer in the least room, by the calls that its notes give. None may be too long. */
export async function allPages(casebook: Casebook, name: string, input: object = {}): Promise<string[]> {
  const { call } = investigating([], { casebook, longestReply: SHORTEST_REPLY });
  const pages: string[] = [];
  let next: string | undefined = '';
  while (next !== undefined) {
    const { text, isError } = await call(name, { ...input, ...(JSON.parse(`{${next}}`) as object) });
    expect(isError, text).toBe(false);
    expect(text.length).toBeLessThanOrEqual(SHORTEST_REPLY);
    pages.push(text);
    next = /arguments and ("(?:cursor|offset)": .*)\.$/.exec(text)?.[1];
  }
  return pages;
}
