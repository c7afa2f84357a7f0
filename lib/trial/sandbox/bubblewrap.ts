// What a sandboxed run can see and reach, as arguments of bubblewrap: https://github.com/containers/bubblewrap
import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import path from 'node:path';
import { liesWithin } from '../task-files';

const PROGRAMS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/opt', '/nix/store'];
/** What programs need of /etc. The rest can hold passwords, and a registry's or a proxy's address with its key. */
const SETTINGS = [
  ...['alternatives', 'ld.so.cache', 'ld.so.conf', 'ld.so.conf.d', 'os-release', 'debian_version'],
  ...['passwd', 'group', 'nsswitch.conf', 'hosts', 'resolv.conf', 'protocols', 'services'],
  ...['localtime', 'timezone', 'mime.types', 'fonts', 'terminfo', 'perl', 'java', 'maven/m2.conf'],
  ...['ssl/certs', 'ssl/openssl.cnf', 'pki/tls/certs', 'pki/ca-trust', 'ca-certificates', 'crypto-policies'],
];
/** Debian's Java keeps files here without which it does not start. */
const JAVA_SETTINGS = /^java-\d+-openjdk$/;

export interface Limits {
  /** Whether the machine's network can be reached, with all that listens on its loopback. */
  network: boolean;
  /** Files and folders that are shown, read-only, beside the system's programs. */
  readable: readonly string[];
  /** Covered even where they lie in something that is shown. */
  hidden: readonly string[];
}

/** An interpreter that is installed apart from the system has its library beside its own folder. */
function installation(bin: string): string[] {
  return [bin, ...['lib', 'include'].map((name) => path.join(bin, '..', name))];
}

/** The harness's own folder, the interpreters that it runs on, and the files that its command names. */
export function harnessFiles(install: string, command: readonly string[]): string[] {
  const venv = path.join(install, 'venv/pyvenv.cfg');
  const python = existsSync(venv) ? /^home = (.+)$/m.exec(readFileSync(venv, 'utf8'))?.[1] : undefined;
  const interpreter = python ? [python, realpathSync(python)].flatMap(installation) : [];
  return [install, ...interpreter, ...namedFiles(command)];
}

/** A link's target is shown too, or the link would lead nowhere. */
export function namedFiles(command: readonly string[]): string[] {
  return command
    .filter((word) => path.isAbsolute(word) && existsSync(word) && statSync(word).isFile())
    .flatMap((file) => [file, realpathSync(file)]);
}

export function bubblewrapArguments(
  { network, readable, hidden }: Limits,
  writable: readonly string[],
): string[] {
  const system = [...PROGRAMS, ...settings()].filter((place) => existsSync(place));
  const shown = [...system];
  for (const place of [...installation(path.dirname(process.execPath)), ...readable])
    if (existsSync(place) && !shown.some((folder) => liesWithin(place, folder))) shown.push(place);
  const isAlias = (place: string): boolean => PROGRAMS.includes(place) && lstatSync(place).isSymbolicLink();
  // A hidden place is covered under each name by which it would be shown.
  const covers = hidden
    .filter((place) => existsSync(place))
    .flatMap((place) =>
      shown
        .filter((folder) => !isAlias(folder) && liesWithin(realpathSync(place), realpathSync(folder)))
        .map((folder) => path.join(folder, path.relative(realpathSync(folder), realpathSync(place)))),
    );
  return [
    // Root keeps its capabilities unless they are dropped, and could mount the system writable with them.
    ...['--unshare-all', '--cap-drop', 'ALL', '--die-with-parent', '--new-session'],
    ...(network ? ['--share-net'] : []),
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp', '--tmpfs', '/var/tmp', '--chdir', '/'],
    ...shown.flatMap((place) =>
      isAlias(place) ? ['--symlink', readlinkSync(place), place] : ['--ro-bind', place, place],
    ),
    ...covers.flatMap((place) =>
      statSync(place).isDirectory() ? ['--tmpfs', place] : ['--ro-bind', '/dev/null', place],
    ),
    ...writable.flatMap((place) => ['--bind', place, place]),
  ];
}

function settings(): string[] {
  const java = readdirSync('/etc').filter((name) => JAVA_SETTINGS.test(name));
  return [...SETTINGS, ...java].map((name) => `/etc/${name}`);
}
