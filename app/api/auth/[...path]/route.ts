import { z } from 'zod';
import { auth, OIDC_PROVIDER } from '@/lib/auth/better-auth';
import { identify } from '@/lib/auth/identity';
import { requestIdentity } from '@/lib/http/caller';
import { HttpError } from '@/lib/http/errors';
import { parseInput } from '@/lib/http/input';
import { openRoute, readJson } from '@/lib/http/route';
import { readInstance } from '@/lib/store/accounts';
import { emailSchema, passwordSchema } from '@/lib/team/account-fields';

/**
 * Of Better Auth's routes, only these are served. Accounts and keys are made through ours, which check roles. What a
 * person types is checked here first, so that a refusal is worded as on every other form.
 */
const SERVED = new Map<string, z.ZodType>([
  ['POST sign-in/email', z.looseObject({ email: emailSchema, password: z.string().min(1) })],
  ['POST sign-in/social', z.unknown()],
  [`GET callback/${OIDC_PROVIDER}`, z.unknown()],
  ['POST sign-out', z.unknown()],
  [
    'POST change-password',
    z.looseObject({ currentPassword: z.string().min(1), newPassword: passwordSchema }),
  ],
]);

/** By Better Auth's codes. */
const REFUSALS: Record<string, string> = {
  INVALID_EMAIL_OR_PASSWORD: 'The email or the password is wrong.',
  INVALID_PASSWORD: 'That is not your current password.',
  PASSWORD_TOO_LONG: 'That is longer than any password here.',
  CREDENTIAL_ACCOUNT_NOT_FOUND: 'You use single sign-on, and have no password here.',
  PROVIDER_NOT_FOUND: 'Single sign-on is not available. The server’s log may have the cause.',
};

async function forward({ request }: { request: Request }): Promise<Response> {
  const { method, url, headers } = request;
  const path = new URL(url).pathname.replace('/api/auth/', '');
  const schema = SERVED.get(`${method} ${path}`);
  if (!schema) throw new HttpError(404, 'There is no such route.');
  if (!(await readInstance()).claimed) throw new HttpError(403, 'This instance has no accounts yet.');
  if (path === 'change-password') await requestIdentity(request);
  const body = method === 'POST' ? JSON.stringify(parseInput(schema, await readJson(request))) : undefined;
  const response = await (await auth()).handler(new Request(url, { method, headers, body }));
  if (response.status >= 400) return refusal(response);
  // Better Auth reports success, and clears the cookie, even where it failed to delete the session.
  if (path === 'sign-out' && (await identify(headers))?.via === 'session')
    throw new HttpError(503, 'The session could not be ended. Try again.');
  return response;
}

async function refusal(response: Response): Promise<Response> {
  const { code = '', message = 'It was refused.' } = (await response.json().catch(() => ({}))) as {
    code?: string;
    message?: string;
  };
  const wait = response.headers.get('x-retry-after');
  const error = wait ? `Too many attempts. Try again in ${wait} seconds.` : (REFUSALS[code] ?? message);
  return Response.json({ error }, { status: response.status, headers: wait ? { 'retry-after': wait } : {} });
}

export const GET = openRoute({ summary: 'Return from the OIDC provider' }, forward);
export const POST = openRoute({ summary: 'Sign in or out, or change a password' }, forward);
