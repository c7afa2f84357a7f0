// Where a judge's requests go, and with which key, where its settings do not say.
import { webAddress } from '@/lib/settings/web-address';

export const PROTOCOLS = ['openai', 'anthropic'] as const;

type Protocol = (typeof PROTOCOLS)[number];

export type Environment = Record<string, string | undefined>;

export interface Address {
  protocol: Protocol;
  baseUrl: string;
  keyVariable?: string;
}

export const baseUrlSchema = webAddress.refine(
  (url) => !/[@?#]/.test(url),
  'may hold no user name, password or query',
);

/** As each maker's SDK has them. */
const MAKERS = {
  openai: { url: 'https://api.openai.com/v1', urlVariable: 'OPENAI_BASE_URL', key: 'OPENAI_API_KEY' },
  anthropic: {
    url: 'https://api.anthropic.com',
    urlVariable: 'ANTHROPIC_BASE_URL',
    key: 'ANTHROPIC_API_KEY',
  },
};

export function isMakers({ baseUrl }: Pick<Address, 'baseUrl'>, maker: Protocol): boolean {
  return new URL(baseUrl).host === new URL(MAKERS[maker].url).host;
}

export function addressOf(stated: Partial<Address> & { model: string }, env: Environment): Address {
  const { model, baseUrl, keyVariable } = stated;
  // Whoever wrote the file chose this address, so a key that it does not name stays away from it.
  if (baseUrl) return { protocol: stated.protocol ?? protocolAt(baseUrl, model), baseUrl, keyVariable };

  const protocol = stated.protocol ?? protocolIn(env, model);
  const { url, urlVariable, key } = MAKERS[protocol];
  const ownUrl = env[urlVariable]?.trim();
  const problem = ownUrl && baseUrlSchema.safeParse(ownUrl).error?.issues[0]?.message;
  if (problem) throw new Error(`${urlVariable}: ${problem}`);
  const needsNoKey = ownUrl && !env[key]?.trim();
  return { protocol, baseUrl: ownUrl || url, keyVariable: keyVariable ?? (needsNoKey ? undefined : key) };
}

const byName = (model: string): Protocol => (/^claude/i.test(model) ? 'anthropic' : 'openai');

/** Anthropic's SDK adds `/v1` itself, so an address that ends in it is for chat completions. */
function protocolAt(baseUrl: string, model: string): Protocol {
  if (isMakers({ baseUrl }, 'anthropic')) return 'anthropic';
  return /\/v1\/?$/.test(baseUrl) ? 'openai' : byName(model);
}

/** A gateway that speaks the other protocol serves the model where its maker's own variables are not set. */
function protocolIn(env: Environment, model: string): Protocol {
  const named = byName(model);
  const other = named === 'openai' ? 'anthropic' : 'openai';
  const isSetUp = env[MAKERS[named].key] || env[MAKERS[named].urlVariable];
  return !isSetUp && env[MAKERS[other].urlVariable] ? other : named;
}
