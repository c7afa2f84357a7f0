// One run's private folders, and the environment and placeholders that name them.
import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  existsSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export class RunFolders {
  /** A sandbox is given the folders in it, and not this one, so that none of them can be swapped for a link. */
  readonly root = realpathSync(mkdtempSync(path.join(tmpdir(), 'trial-')));
  readonly workspace = this.folder('workspace');
  readonly home = this.folder('home');
  readonly trace = this.folder('trace');
  /** Empty until the agent has ended. */
  readonly grading = this.folder('grading');
  private readonly tmp = this.folder('tmp');
  readonly all = [this.workspace, this.home, this.trace, this.grading, this.tmp];

  environment(): Record<string, string> {
    const PATH = [path.dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin'].join(path.delimiter);
    return { PATH, HOME: this.home, TMPDIR: this.tmp, LANG: 'C.UTF-8', NO_COLOR: '1', DO_NOT_TRACK: '1' };
  }

  /** In one pass, so that a task's own text is never taken for a placeholder. */
  filler(values: Record<string, string>): (text: string) => string {
    const { root, workspace, home, trace } = this;
    const known = new Map(
      Object.entries({ root, workspace, home, trace, node: process.execPath, ...values }),
    );
    return (text) => text.replace(/\{(\w+)\}/g, (whole, name: string) => known.get(name) ?? whole);
  }

  /** The processes whose folder lies in this run's own, which only those that it started can have. Linux only. */
  running(): { pid: number; command: string }[] {
    const pids = existsSync('/proc/self') ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
    return pids.flatMap((pid) => {
      try {
        if (!readlinkSync(`/proc/${pid}/cwd`).startsWith(this.root + path.sep)) return [];
        const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim();
        return [{ pid: Number(pid), command }];
      } catch {
        return [];
      }
    });
  }

  remove(): void {
    // Some tools, such as Go's, leave read-only folders, whose files only root could remove as they are.
    spawnSync('chmod', ['-R', 'u+rwX', this.root]);
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  private folder(name: string): string {
    mkdirSync(path.join(this.root, name));
    return path.join(this.root, name);
  }
}
