// The investigator's tools on an instance. Each request gets a server of its own, so any web process can answer it.
import { randomUUID } from 'node:crypto';
import { createMcpHandler, isInitializeRequest } from '@modelcontextprotocol/server';
import { callTool } from '@/lib/investigate/tool';
import { TOOLS } from '@/lib/investigate/tools/all';
import { projectCasebook } from '@/lib/jobs/project-casebook';
import { investigatorName } from '@/lib/mcp/investigator-name';
import { mcpServer, type Call, type Outcome } from '@/lib/mcp/server';
import { listMembers } from '@/lib/store/members';
import { Blinded, isClosedWhileBlind, requireRole, type Caller } from './caller';
import { HttpError } from './errors';
import { failureOf, readJson } from './route';

/** A client of a protocol before 2026 gives its name only once, and then repeats this id. So the id holds the name. */
const SESSION_HEADER = 'mcp-session-id';

export async function answerMcp(request: Request, caller: Caller, name?: string): Promise<Response> {
  const tools = TOOLS.filter((tool) => !isClosedWhileBlind(caller.hidden, tool));

  async function call({ tool, input, client }: Call): Promise<Outcome> {
    try {
      requireRole(caller.role, tool);
      if (!tools.includes(tool)) throw new Blinded();
      const investigator = investigatorName(name ?? client ?? clientOf(request), await personOf(caller));
      return await callTool(tool, input, {
        casebook: projectCasebook(caller.acting, caller.hidden),
        investigator,
      });
    } catch (error) {
      const { message } = error instanceof HttpError ? error : failureOf(error, request);
      return { text: message, isError: true };
    }
  }

  const handler = createMcpHandler(() => mcpServer({ tools, call }));
  const parsedBody = await readJson(request);
  const response = await handler.fetch(request, { parsedBody });
  if (isInitializeRequest(parsedBody)) {
    const client = investigatorName(parsedBody.params.clientInfo.name);
    response.headers.set(SESSION_HEADER, `${randomUUID()}.${Buffer.from(client).toString('base64url')}`);
  }
  return response;
}

function clientOf({ headers }: Request): string {
  return Buffer.from(headers.get(SESSION_HEADER)?.split('.')[1] ?? '', 'base64url').toString();
}

/** People choose their names, so one that two members share gives way to the address. */
async function personOf({ identity, project }: Caller): Promise<string | undefined> {
  if (identity.via === 'loopback') return undefined;
  const { id, name } = identity.actor;
  const namesakes = (await listMembers(project.id)).filter((member) => member.name === name);
  return (namesakes.length > 1 && namesakes.find((member) => member.id === id)?.email) || name;
}
