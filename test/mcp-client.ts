// The official MCP client, on the built product.
import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { BIN, type Server } from './server';

/** `legacy` opens with `initialize`, and `auto` speaks the protocol of 2026, which has no handshake. */
export type Era = 'legacy' | 'auto';

async function connect(transport: Transport, era: Era, name: string) {
  const client = new Client({ name, version: '1.0.0' }, { versionNegotiation: { mode: era } });
  onTestFinished(() => client.close());
  await client.connect(transport);
  async function call(tool: string, input: object = {}) {
    const { content, isError } = await client.callTool({ name: tool, arguments: { ...input } });
    return {
      text: content.map((block) => (block.type === 'text' ? block.text : JSON.stringify(block))).join('\n'),
      isError,
    };
  }
  return { client, call, names: async () => (await client.listTools()).tools.map((tool) => tool.name) };
}

export type Agent = Awaited<ReturnType<typeof connect>>;

export function overStdio(
  args: string[],
  { era = 'legacy' as Era, name = 'test-agent', cwd = '.', env = {} } = {},
) {
  const command = { command: process.execPath, args: [BIN, 'mcp', ...args], cwd, env };
  return connect(new StdioClientTransport({ ...command, stderr: 'ignore' }), era, name);
}

export function overHttp(
  server: Server,
  headers: object,
  { era = 'legacy' as Era, name = 'test-agent', query = '' } = {},
) {
  const url = new URL(`${server.url}/api/mcp${query}`);
  return connect(
    new StreamableHTTPClientTransport(url, { requestInit: { headers: { ...headers } } }),
    era,
    name,
  );
}
