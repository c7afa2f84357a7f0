// Better Auth keeps the passwords, sessions and keys, and speaks OIDC. Projects and roles are ours.
import { apiKey } from '@better-auth/api-key';
import { betterAuth } from 'better-auth/minimal';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { currentSettings, type OidcSettings } from '@/lib/settings/settings';
import { authDatabase, readInstance } from '@/lib/store/accounts';
import { perPool } from '@/lib/store/connection';
import { PASSWORD_LENGTH } from '@/lib/team/account-fields';
import { CLIENT_HEADER } from '@/lib/team/headers';

export const OIDC_PROVIDER = 'oidc';

/** From one address, in a minute. */
const PASSWORD_ATTEMPTS = { window: 60, max: 10 };

function createAuth(secret: string) {
  const { publicUrl, oidc } = currentSettings();
  return betterAuth({
    secret,
    baseURL: publicUrl ?? 'http://localhost',
    // lib/server/guard.ts has refused any origin but the request's own host.
    trustedOrigins: (request) => [request?.headers.get('origin') ?? ''].filter(Boolean),
    database: authDatabase(),
    telemetry: { enabled: false },
    logger: { level: 'error' },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.least,
      maxPasswordLength: PASSWORD_LENGTH.most,
    },
    // No mail is sent, so no address is proven, and one must not open another's account.
    account: { accountLinking: { enabled: false }, encryptOAuthTokens: true },
    // Pages cannot set a cookie, so a session is not renewed.
    session: { expiresIn: 30 * 24 * 3600, disableSessionRefresh: true },
    rateLimit: {
      enabled: true,
      storage: 'database',
      customRules: {
        '/sign-in/email': PASSWORD_ATTEMPTS,
        '/change-password': PASSWORD_ATTEMPTS,
        '/sign-in/social': { window: 60, max: 60 },
      },
    },
    onAPIError: { errorURL: '/sign-in' },
    advanced: { cookiePrefix: 'faultline', ipAddress: { ipAddressHeaders: [CLIENT_HEADER] } },
    plugins: [
      apiKey({
        defaultPrefix: 'fl_',
        defaultKeyLength: 40,
        maximumNameLength: 100,
        startingCharactersConfig: { charactersLength: 9 },
        keyExpiration: { maxExpiresIn: 3650 },
        rateLimit: { enabled: false },
      }),
      genericOAuth({ config: oidc ? [providerOf(oidc)] : [] }),
    ],
  });
}

function providerOf({
  issuer,
  clientId,
  clientSecret,
}: OidcSettings): Parameters<typeof genericOAuth>[0]['config'][number] {
  return {
    providerId: OIDC_PROVIDER,
    discoveryUrl: `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
    clientId,
    clientSecret,
    authentication: clientSecret ? 'basic' : undefined,
    scopes: ['openid', 'email', 'profile'],
    requireIdTokenVerification: true,
    disableProviderLogout: true,
    mapProfileToUser: ({ name, email }) => ({ name: name || (email ?? '') }),
  };
}

export type Auth = ReturnType<typeof createAuth>;

const made = perPool((): { auth?: Auth } => ({}));

export async function auth(): Promise<Auth> {
  const { secret } = await readInstance();
  return (made().auth ??= createAuth(secret));
}
