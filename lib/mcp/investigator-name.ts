// A client chooses what to call itself, and an opinion replaces the one of its name.
import { JUDGE_NAME } from '@/lib/analysis/analysis';

const LONGEST_NAME = 60;
const UNNAMED = 'coding agent';

/** Such as `claude-code (Ada)`. The agent's part holds no bracket, so what is in brackets is always the person. */
export function investigatorName(agent: string | null | undefined, person?: string): string {
  const words = (agent ?? '').replace(/[^\p{L}\p{N}._/:+-]+/gu, ' ').trim();
  const name = [...words].slice(0, LONGEST_NAME).join('').trim();
  const own = name === '' || name.toLowerCase() === JUDGE_NAME ? UNNAMED : name;
  return person === undefined ? own : `${own} (${person})`;
}
