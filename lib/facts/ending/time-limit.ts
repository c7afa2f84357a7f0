import type { RunView } from '../view';

/** The time that the runner gave the agent, in milliseconds. Null where the record does not say. */
export function timeLimitOf({ run: { environment, ending } }: RunView): number | null {
  const setting = (key: string): number | undefined => Number(environment[key]) || undefined;
  const own = setting('agent_timeout_sec');
  // The figure in a timeout's message is the one that was in force, with any multiplier in it.
  if (own && ending.name === 'AgentTimeoutError') return own * 1000;
  const seconds = own ?? setting('task_agent_timeout_sec');
  if (!seconds) return null;
  const multiplier = setting('agent_timeout_multiplier') ?? setting('timeout_multiplier') ?? 1;
  return Math.min(seconds, setting('agent_max_timeout_sec') ?? Infinity) * multiplier * 1000;
}
