import { inProject } from '@/lib/team/project-link';

/** The address, in the project that the page shows. For handlers and effects: what is rendered takes `useProjectId`. */
export function here(path: string): string {
  return inProject(path, document.documentElement.dataset.project);
}

/** A refusal by the server, with its own message. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Calls one of the product's JSON routes from the browser. */
export async function callApi<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
  const json =
    body === undefined ? {} : { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(here(path), { method, ...json }).catch(() => {
    throw new ApiError(0, 'The server could not be reached.');
  });
  return readReply<Reply>(response.status, await response.text());
}

export function readReply<Reply>(status: number, text: string): Reply {
  let reply: unknown;
  try {
    reply = JSON.parse(text);
  } catch {
    throw new ApiError(status, `The server answered with status ${status}.`);
  }
  if (status >= 400) throw new ApiError(status, (reply as { error: string }).error);
  return reply as Reply;
}
