// The investigator's tools and instructions as an MCP server, whatever the transport and wherever the runs are.
import {
  CLIENT_INFO_META_KEY,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { asString, at } from '@/lib/import/values';
import { METHOD } from '@/lib/investigate/instructions';
import { clipLine } from '@/lib/investigate/listing';
import { replyText } from '@/lib/investigate/reply';
import type { Tool, ToolResult } from '@/lib/investigate/tool';
import { TOOLS } from '@/lib/investigate/tools/all';
import manifest from '@/package.json';
import { investigatePrompt } from './playbook';

export interface Call {
  tool: Tool;
  input: unknown;
  /** What the client calls itself. Over HTTP, a client of a protocol before 2026 says so only when it connects. */
  client: string | null;
}

export interface Outcome extends ToolResult {
  /** Of the session and not of this call, such as files that could not be read. */
  aside?: string;
}

export interface Host {
  /** Those to list. A call to any other still comes to `call`, which can say why it is closed. */
  tools: readonly Tool[];
  /** It never throws: the client would be sent the error's message. */
  call(call: Call): Promise<Outcome>;
}

/** A prompt speaks as the user, so nothing that could be a sentence goes into it. */
const promptInput = z.object({
  runId: z
    .string()
    .trim()
    .regex(/^[\w-]{0,64}$/, 'That is no run’s id')
    .optional()
    .describe('One run to investigate. Without it, all that the checks left unexplained'),
});

export const isReadOnly = ({ role }: Tool): boolean => role === 'viewer';

const LONGEST_ERROR = 2000;

/** For someone who may see the error. Its message can quote a file, and so is fenced as data. */
export function failed(message: string, note: string): Outcome {
  const data = [{ heading: 'Error', text: clipLine(message, LONGEST_ERROR) }];
  return { text: replyText({ data, note }), isError: true };
}

export function mcpServer(host: Host): McpServer {
  const mcp = new McpServer(
    { name: 'faultline', title: 'Faultline', version: manifest.version },
    { instructions: METHOD, capabilities: { prompts: { listChanged: false } } },
  );
  mcp.registerPrompt(
    'investigate',
    {
      title: 'Investigate failed runs',
      description: 'Find who has to fix a failed run, or each unexplained one, and what went wrong',
      argsSchema: promptInput,
    },
    ({ runId }) => ({
      messages: [{ role: 'user', content: { type: 'text', text: investigatePrompt(runId) } }],
    }),
  );

  // Not `registerTool`: `callTool` checks the input, so that an agent and the judge are refused in the same words.
  const { server } = mcp;
  server.registerCapabilities({ tools: { listChanged: false } });
  server.setRequestHandler('tools/list', () => ({ tools: host.tools.map(listed) }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) {
      const names = host.tools.map(({ name }) => name).join(', ');
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no such tool. There are: ${names}.`);
    }
    // A client of a protocol before 2026 sends no envelope, and names itself when it connects.
    const info = at(mcpReq.envelope, CLIENT_INFO_META_KEY) ?? server.getClientVersion();
    const client = asString(at(info, 'name')) ?? null;
    const { text, aside, image, isError } = await host.call({ tool, input: params.arguments, client });
    const texts = [text, ...(aside ? [aside] : [])].map((text) => ({ type: 'text' as const, text }));
    const images = image ? [{ type: 'image' as const, data: image.base64, mimeType: image.mimeType }] : [];
    return { content: [...texts, ...images], isError };
  });
  return mcp;
}

function listed(tool: Tool): ListedTool {
  const schema = z.toJSONSchema(tool.input, { io: 'input' });
  // It is the protocol's default, and some clients refuse a schema that names a draft.
  delete schema.$schema;
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: schema as ListedTool['inputSchema'],
    annotations: { readOnlyHint: isReadOnly(tool), destructiveHint: false, openWorldHint: false },
  };
}
