// The project is a parameter of a page's address, so a link can be shared and two tabs can show two projects.

export const DEFAULT_PROJECT_ID = 'default';

/** The project that an address names. */
export function projectIn(address: string): string | null {
  return new URLSearchParams(/^[^?#]*\?([^#]*)/.exec(address)?.[1]).get('project') || null;
}

/**
 * A path or a query of this site, with the project named in it. The default project is named like any other, since
 * whoever gets the link may work in another. An address that has a project, or leads elsewhere, stays as it is.
 */
export function inProject(address: string, projectId: string | undefined): string {
  if (!projectId || !/^(\/(?![/\\])|\?)/.test(address) || projectIn(address)) return address;
  const [, path, query = '', fragment] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(address) as string[];
  const kept = query.split('&').filter((pair) => !/^(project=?)?$/.test(pair));
  return `${path}?${[...kept, `project=${encodeURIComponent(projectId)}`].join('&')}${fragment}`;
}

export function projectHome(projectId: string): string {
  return inProject('/', projectId);
}

/** Where to go after signing in: a path on this site, whatever the address asked for. */
export function localPath(path: unknown): string {
  return typeof path === 'string' && /^\/(?![/\\])[!-~]*$/.test(path) ? path : '/';
}
