// Settings come from the environment; docs/operating.md lists them.
import { readFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { z } from 'zod';
import { errorMessage } from '@/lib/words/errors';
import { webAddress } from './web-address';

const schema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'expected a postgresql:// address')
    .optional(),
  FAULTLINE_HOST: z.string().default('127.0.0.1'),
  FAULTLINE_URL: webAddress.refine((url) => URL.parse(url)?.pathname === '/', 'expected no path').optional(),
  FAULTLINE_TRUST_PROXY: z.stringbool().default(false),
  FAULTLINE_OIDC_ISSUER: webAddress.optional(),
  FAULTLINE_OIDC_CLIENT_ID: z.string().optional(),
  FAULTLINE_OIDC_CLIENT_SECRET: z.string().optional(),
  FAULTLINE_JUDGE_FILE: z.string().optional(),
  FAULTLINE_JUDGE_MODEL: z.string().trim().optional(),
  FAULTLINE_KEEP_UPLOADS: z.stringbool().default(false),
  FAULTLINE_LIVE_IDLE_SECONDS: z.coerce.number().min(1).max(86_400).default(120),
  FAULTLINE_LEASE_SECONDS: z.coerce.number().int().min(3).max(3600).default(90),
  FAULTLINE_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).optional(),
  FAULTLINE_REDACT_FILE: z.string().optional(),
  FAULTLINE_RETENTION_DAYS: z.coerce.number().int().min(1).max(36_500).optional(),
  FAULTLINE_S3_BUCKET: z.string().optional(),
  FAULTLINE_S3_ENDPOINT: webAddress.optional(),
  FAULTLINE_S3_REGION: z.string().default('us-east-1'),
  FAULTLINE_S3_ACCESS_KEY_ID: z.string().optional(),
  FAULTLINE_S3_SECRET_ACCESS_KEY: z.string().optional(),
  FAULTLINE_WORKER_MEMORY_MB: z.coerce.number().int().min(256).default(4096),
});

export const SETTING_NAMES = Object.keys(schema.shape);

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
}

export interface S3Settings {
  bucket: string;
  /** Undefined for AWS itself. */
  endpoint: string | undefined;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
}

export interface Settings {
  /** Undefined for embedded Postgres. */
  databaseUrl: string | undefined;
  /** The origin under which people reach it, where that is not where it listens. */
  publicUrl: string | undefined;
  /** Other machines can reach it, directly or through a proxy, so nobody is let in unknown. */
  exposed: boolean;
  /** Whether a caller's address is the last in `X-Forwarded-For`. */
  trustProxy: boolean;
  oidc: OidcSettings | undefined;
  /** The judge's settings, or else its one model. It is off without either. */
  judgeFile: string | undefined;
  judgeModel: string | undefined;
  /** Whether a new upload's own, unredacted bytes stay after it has been read, and admins may download kept ones. */
  keepUploads: boolean;
  /** How long a live trace with no root span stays open after its last span. */
  liveIdleSeconds: number;
  /** A worker renews its job's lease as it goes. A job whose lease runs out is given to the next worker. */
  leaseSeconds: number;
  logLevel: string;
  redactPatterns: RegExp[];
  /** Undefined where everything is kept. */
  retentionDays: number | undefined;
  /** Undefined where uploads are kept in the data folder. */
  s3: S3Settings | undefined;
  workerMemoryMb: number;
}

export function hasJudge({ judgeFile, judgeModel }: Settings): boolean {
  return (judgeFile ?? judgeModel) !== undefined;
}

// The pages ask on every request, and the environment does not change under a server.
let remembered: { env: string; settings: Settings } | undefined;

export function currentSettings(): Settings {
  const env = JSON.stringify(SETTING_NAMES.map((name) => process.env[name]));
  if (remembered?.env !== env) remembered = { env, settings: readSettings() };
  return remembered.settings;
}

/** Throws, naming the setting, where one is wrong. An empty variable counts as unset. */
export function readSettings(env: Record<string, string | undefined> = process.env): Settings {
  const parsed = schema.safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value !== '')),
  );
  if (!parsed.success) {
    throw new Error(
      parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '),
    );
  }
  const { data } = parsed;
  const url = data.FAULTLINE_URL ? new URL(data.FAULTLINE_URL) : undefined;
  return {
    databaseUrl: data.DATABASE_URL,
    publicUrl: url?.origin,
    exposed: !isLoopback(data.FAULTLINE_HOST) || (url !== undefined && !isLoopback(url.hostname)),
    trustProxy: data.FAULTLINE_TRUST_PROXY,
    oidc: oidcOf(data),
    judgeFile: data.FAULTLINE_JUDGE_FILE,
    judgeModel: data.FAULTLINE_JUDGE_MODEL,
    keepUploads: data.FAULTLINE_KEEP_UPLOADS,
    liveIdleSeconds: data.FAULTLINE_LIVE_IDLE_SECONDS,
    redactPatterns: data.FAULTLINE_REDACT_FILE ? readPatterns(data.FAULTLINE_REDACT_FILE) : [],
    leaseSeconds: data.FAULTLINE_LEASE_SECONDS,
    logLevel: data.FAULTLINE_LOG_LEVEL ?? (isatty(2) ? 'warn' : 'info'),
    retentionDays: data.FAULTLINE_RETENTION_DAYS,
    s3: s3Of(data),
    workerMemoryMb: data.FAULTLINE_WORKER_MEMORY_MB,
  };
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

function oidcOf(data: z.output<typeof schema>): OidcSettings | undefined {
  const {
    FAULTLINE_OIDC_ISSUER: issuer,
    FAULTLINE_OIDC_CLIENT_ID: clientId,
    FAULTLINE_OIDC_CLIENT_SECRET: clientSecret,
  } = data;
  if (!issuer && !clientId && !clientSecret) return undefined;
  if (issuer && clientId && data.FAULTLINE_URL) return { issuer, clientId, clientSecret };
  throw new Error('OIDC needs FAULTLINE_OIDC_ISSUER, FAULTLINE_OIDC_CLIENT_ID and FAULTLINE_URL.');
}

/** The key is always named, so that the SDK never looks for one in files or at a metadata address. */
function s3Of(data: z.output<typeof schema>): S3Settings | undefined {
  const {
    FAULTLINE_S3_BUCKET: bucket,
    FAULTLINE_S3_ENDPOINT: endpoint,
    FAULTLINE_S3_ACCESS_KEY_ID: accessKeyId,
    FAULTLINE_S3_SECRET_ACCESS_KEY: secretAccessKey,
  } = data;
  if (!bucket && !endpoint && !accessKeyId && !secretAccessKey) return undefined;
  if (bucket && accessKeyId && secretAccessKey) {
    return {
      bucket,
      endpoint,
      region: data.FAULTLINE_S3_REGION,
      credentials: { accessKeyId, secretAccessKey },
    };
  }
  throw new Error(
    'S3 needs FAULTLINE_S3_BUCKET, FAULTLINE_S3_ACCESS_KEY_ID and FAULTLINE_S3_SECRET_ACCESS_KEY.',
  );
}

/** One regular expression a line. Blank lines, and those that start with `#`, are passed over. */
function readPatterns(file: string): RegExp[] {
  let place = file;
  try {
    return readFileSync(file, 'utf8')
      .split('\n')
      .flatMap((line, index) => {
        place = `${file}, line ${index + 1}`;
        const source = line.trim();
        return source === '' || source.startsWith('#') ? [] : [new RegExp(source, 'g')];
      });
  } catch (error) {
    throw new Error(`FAULTLINE_REDACT_FILE: ${place}: ${errorMessage(error)}`, { cause: error });
  }
}
