import { DO_NOTHING } from '@/lib/scores/trial-runs';
import { modelName, type Model, type Task } from './config';
import { Agent, type Script } from './model/agent';
import { startModel } from './model/server';
import { copyTaskFiles } from './task-files';
import type { Workbench } from './workbench';

export async function runTask(
  bench: Workbench,
  task: Task,
  model: Model,
  signal: AbortSignal,
): Promise<void> {
  if (task.files) copyTaskFiles(task.files, bench.workspace);
  if (task.setup && !(await bench.setUp(task.setup, signal))) return;
  const endpoint =
    typeof model === 'string'
      ? await startModel(new Agent(scriptOf(task, model), task.prompt).answer)
      : model;
  const key =
    'keyVariable' in endpoint && endpoint.keyVariable ? process.env[endpoint.keyVariable] : undefined;
  try {
    await bench.runAgent({
      model: { name: modelName(model), url: endpoint.url, key },
      prompts: [task.prompt],
      signal,
    });
  } finally {
    if ('stop' in endpoint) endpoint.stop();
  }
  if (!signal.aborted) await bench.verify(task.verify, { tests: task.tests, signal });
}

function scriptOf({ solution = [] }: Task, model: string): Script {
  return async (agent) => {
    if (model === DO_NOTHING) return agent.finish('I have nothing to add.');
    for (const command of solution) await agent.run(command);
    await agent.finish('I ran the solution.');
  };
}
