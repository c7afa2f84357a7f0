// tau2-bench's own average reward, which its results do not state. Source: src/tau2/metrics/agent_metrics.py.
import { mean, rollup } from 'd3-array';
import type { ReportedTotal } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { asId, asNumber, asObjects, at, type JsonObject } from '../values';

/** Such a simulation is left out of the metrics, and is run again when its job is resumed. */
export function isInfrastructureError({ termination_reason }: JsonObject): boolean {
  return termination_reason === 'infrastructure_error';
}

/** Results that keep a file a simulation list them in an index. */
export function totalOf(results: JsonObject): ReportedTotal | null {
  const held = asObjects(results.simulations);
  const simulations = held.length > 0 ? held : asObjects(results.simulation_index);
  const rewardOf = (simulation: JsonObject): number | null =>
    asNumber(at(simulation, 'reward_info', 'reward') ?? simulation.reward);
  const counted = simulations.filter((each) => !isInfrastructureError(each) && rewardOf(each) !== null);
  const value = mean(counted, rewardOf);
  if (value === undefined) return null;
  const broken = simulations.filter(isInfrastructureError).length;
  const trials = rollup(
    counted,
    ({ length }) => length,
    ({ task_id }) => asId(task_id),
  );
  const reason =
    broken > 0
      ? `tau2-bench leaves out ${plural(broken, 'trial')} that ended in an infrastructure error.`
      : new Set(trials.values()).size > 1
        ? 'tau2-bench averages over trials, not over tasks, and the tasks have unequal numbers of trials.'
        : null;
  return { by: 'tau2-bench', metric: 'average reward', value, runs: counted.length, reason };
}
