// The investigator's tools as a judge gets them: those that read a run, and one that stores, pinned to the run in hand.
import { z } from 'zod';
import type { Analysis } from '@/lib/analysis/analysis';
import type { Casebook } from '@/lib/investigate/casebook';
import { replyText } from '@/lib/investigate/reply';
import { selectionSchema } from '@/lib/investigate/selection';
import { callTool, type ToolResult } from '@/lib/investigate/tool';
import { TOOLS } from '@/lib/investigate/tools/all';
import type { Conversation, ToolCall } from './conversation';
import type { Hearing } from './docket';
import type { Goal } from './goals';
import { longestReplyIn, within } from './room';
import { schemaOf } from './tool-schema';

const READING = ['brief', 'read_steps', 'read_artifact', 'read_file', 'time_spent', 'search', 'other_runs'];

const READING_TOOLS = TOOLS.filter(({ name }) => READING.includes(name));

export interface Toolbox {
  /** The first message. It holds the brief, which spares a request. */
  opening(room: number): Promise<string>;
  call(call: ToolCall, room: number): Promise<ToolResult>;
  /** What the finishing tool took, once it has. Nothing is stored before the votes are counted. */
  submitted(): Analysis | undefined;
}

const anyRunId = z.string().nullish().describe('Only for another run of the task');

/** What every request for this goal starts with, whatever the run. A judge has no use for filters or counts across runs. */
export function frameOf({ instructions, finish, pins, demands }: Goal): Omit<Conversation, 'messages'> {
  const reading = READING_TOOLS.map((tool) =>
    schemaOf(tool, [...Object.keys(selectionSchema.shape), 'countOnly'], { runId: anyRunId }),
  );
  return {
    system: instructions,
    tools: [...reading, schemaOf(finish, ['runId', ...Object.keys(pins)], demands)],
  };
}

export function toolboxOf({ casebook, run: { id: runId }, goal }: Hearing, investigator: string): Toolbox {
  const tools = [...READING_TOOLS, goal.finish];
  const pins = { ...goal.pins, runId };
  let submitted: Analysis | undefined;
  const capturing: Casebook = {
    ...casebook,
    record(_, analysis) {
      submitted = analysis;
      return Promise.resolve(null);
    },
  };

  async function call({ name, input }: Omit<ToolCall, 'id'>, room: number): Promise<ToolResult> {
    const tool = tools.find((each) => each.name === name);
    if (!tool)
      return refused(`There is no such tool. Yours are ${tools.map((each) => each.name).join(', ')}.`);
    if (!input) return refused('The arguments are not a JSON object. Make the call again.');
    const isFinish = tool === goal.finish;
    if (isFinish && Object.entries(pins).some(([key, value]) => (input[key] ?? value) !== value))
      return refused(
        `Nothing was stored. You are asked about one run alone: leave out ${Object.keys(pins).join(' and ')}.`,
      );
    const whole = isFinish ? { ...input, ...pins } : { ...input, runId: input.runId || runId };
    const session = { casebook: capturing, investigator, longestReply: longestReplyIn(room) };
    return callTool(within(tool, room), whole, session);
  }

  return {
    call,
    submitted: () => submitted,
    async opening(room) {
      const brief = await call({ name: 'brief', input: {} }, room);
      const charge = `The run is ${JSON.stringify(runId)}, and this is its brief. Read on if you need to, then call ${goal.finish.name}.`;
      return [replyText({ data: goal.preface }), charge, brief.text].filter(Boolean).join('\n\n');
    },
  };
}

export const refused = (text: string): ToolResult => ({ text, isError: true });
