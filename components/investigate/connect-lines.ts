import { inProject } from '@/lib/team/project-link';

export interface Instance {
  origin: string;
  projectId: string | undefined;
  needsKey: boolean;
}

/** What connects each coding agent to a project. The key stays in a variable, so no line holds a secret. */
export function connectLines({ origin, projectId, needsKey }: Instance): { agent: string; line: string }[] {
  const url = origin + inProject('/api/mcp', projectId);
  const header = needsKey ? ' --header "Authorization: Bearer $FAULTLINE_API_KEY"' : '';
  const variable = needsKey ? ' --bearer-token-env-var FAULTLINE_API_KEY' : '';
  const headers = needsKey ? { Authorization: 'Bearer ${env:FAULTLINE_API_KEY}' } : undefined;
  return [
    {
      agent: 'Claude Code',
      line: `claude mcp add --transport http faultline "${url}"${header}`,
    },
    { agent: 'Codex', line: `codex mcp add faultline --url "${url}"${variable}` },
    {
      agent: 'Cursor’s mcp.json',
      line: JSON.stringify({ mcpServers: { faultline: { url, headers } } }),
    },
  ];
}
