import { z } from 'zod';
import { answerMcp } from '@/lib/http/mcp';
import { route } from '@/lib/http/route';

export const POST = route(
  {
    summary: 'The investigator’s tools, over MCP’s Streamable HTTP. With no project, a key’s own is meant',
    // Each tool has an access of its own.
    role: 'viewer',
    blindSafe: true,
    followsKey: true,
    query: z.object({ name: z.string().max(200).optional().describe('What to call the agent') }),
    takes: ['application/json'],
    gives: ['application/json', 'text/event-stream'],
  },
  ({ request, query, ...caller }) => answerMcp(request, caller, query.name),
);
