// The SDK and the tools are loaded on demand, so that the other commands start quickly.
import type { Command } from 'commander';
import { withAnalysisOptions, type AnalysisOptions } from './analyses';
import { WrongCall } from './exit-codes';
import { withGradingOptions } from './grading-options';
import { withLabelOptions, type ReadingOptions } from './read-runs';
import { routeUrl, serverOption } from './server-options';
import { printable } from './terminal';

export interface FolderOptions extends ReadingOptions, AnalysisOptions {
  out: string;
  name?: string;
  assumeFailed?: boolean;
}

interface Options extends FolderOptions {
  server?: URL;
  project?: string;
}

export const DEFAULT_OUT = 'faultline-opinions.jsonl';

const SERVER_OPTIONS = ['server', 'project', 'name'];

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('give a coding agent the tools to investigate runs, over MCP on standard input and output')
    .argument('[path...]', 'files, folders or archives; all their runs form one grid')
    .option('-o, --out <file>', 'the file that diagnoses are added to', DEFAULT_OUT)
    .option('--name <name>', 'the investigator’s name (default: what the client calls itself)')
    .option('--assume-failed', 'treat runs of unknown outcome as failed');
  withAnalysisOptions(withGradingOptions(withLabelOptions(command)))
    .addOption(serverOption('in place of paths: an instance, with FAULTLINE_API_KEY where it needs one'))
    .option('--project <id>', 'with --server: the project (default: the key’s own)')
    .action((paths: string[], options: Options) => {
      const given = command.options.filter(
        (each) => command.getOptionValueSource(each.attributeName()) === 'cli',
      );
      return serveMcp(
        paths,
        options,
        given.map((each) => each.name()),
      );
    });
}

async function serveMcp(paths: string[], options: Options, given: string[]): Promise<void> {
  const { server, project, name, ...folder } = options;
  if (paths.length > 0) {
    if (given.includes('server') || project !== undefined)
      throw new WrongCall('--server and --project take the place of paths. Give one or the other.');
    return (await import('./mcp-folder')).serveFolder(paths, { ...folder, name });
  }
  if (!server) throw new WrongCall('Give the paths of runs, or an instance with --server.');
  const stray = given.find((option) => !SERVER_OPTIONS.includes(option));
  if (stray) throw new WrongCall(`--${stray} is for paths. An instance reads and stores its own runs.`);

  const url = routeUrl(server, 'mcp');
  url.search = new URLSearchParams({ ...(project && { project }), ...(name && { name }) }).toString();
  const { bridge } = await import('@/lib/mcp/bridge');
  await bridge({
    url,
    key: process.env.FAULTLINE_API_KEY,
    onFailure: (message) => console.error(`faultline: ${printable(message)}`),
  });
}
