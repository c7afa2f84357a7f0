// One shape for every tool, whether a coding agent calls it over MCP or the judge does in its loop.
import { z } from 'zod';
import type { Role } from '@/lib/team/roles';
import type { Case, Casebook } from './casebook';
import { FRAME, MOST_REPLY, replyText, type Reply, type Section } from './reply';

/** Who calls, and on which runs. */
export interface Session {
  casebook: Casebook;
  /** The name that its analyses are stored under. */
  investigator: string;
  /** The longest reply, for a reader with a small context. 3,000 characters at least. */
  longestReply?: number;
}

export interface Context extends Session {
  /** The characters that the reply's sections may take together, by `sizeOf`. */
  room: number;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  /** For the model that chooses among the tools. */
  description: string;
  input: Input;
  /** The least role that may call it on a server. A viewer's tools change nothing. */
  role: Role;
  /** It tells nothing of any verdict, and so stays open to someone with blind cases to answer. */
  blindSafe?: boolean;
  run(input: z.output<Input>, context: Context): Promise<Reply>;
}

export const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;

/** A call that its caller can correct. The message holds our own words alone, and says how. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly data: Section[] = [],
  ) {
    super(message);
  }
}

export interface ToolResult extends Pick<Reply, 'image'> {
  text: string;
  isError: boolean;
}

export async function callTool(called: Tool, input: unknown, session: Session): Promise<ToolResult> {
  const parsed = called.input.safeParse(input ?? {});
  if (!parsed.success) return { text: z.prettifyError(parsed.error).slice(0, FRAME), isError: true };
  const room = Math.min(session.longestReply ?? MOST_REPLY, MOST_REPLY) - FRAME;
  try {
    const { image, ...reply } = await called.run(parsed.data, { ...session, room });
    return { text: replyText(reply), isError: false, ...(image && { image }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { text: replyText({ data: error.data, note: error.message }), isError: true };
  }
}

export const runIdInput = z.string().max(200).describe('A run’s id, as list_runs gives it');

export async function requireCase(casebook: Casebook, runId: string): Promise<Case> {
  const found = await casebook.open(runId);
  if (!found) throw new Refusal('No run has this id. list_runs gives the ids.');
  return found;
}
