// Secrets that their own text gives away, wherever they stand.
import type { Found } from './found';
import { isSlug, looksRandom } from './values';

/** Keys that their issuer marks with a prefix, by the shapes that the issuers document. */
const PREFIXED_KEYS: readonly RegExp[] = [
  // OpenAI, Anthropic, OpenRouter, DeepSeek, Langfuse, LiteLLM
  /sk-[\w-]{20,}/,
  // Stripe
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}/,
  /whsec_[A-Za-z\d]{24,}/,
  // GitHub, GitLab
  /gh[pousr]_[A-Za-z\d]{30,}/,
  /github_pat_\w{30,}/,
  /glpat-[\w-]{20,}/,
  // AWS access key ids
  /A[KS]IA[A-Z\d]{16}(?![A-Za-z\d])/,
  // Google API keys, OAuth tokens and client secrets
  /AIza[\w-]{35,}/,
  /ya29\.[\w-]{30,}/,
  /GOCSPX-[\w-]{20,}/,
  // Slack
  /xox[abeprs]-[A-Za-z\d-]{16,}/,
  /xapp-\d-[A-Za-z\d-]{16,}/,
  // Hugging Face, Groq, Replicate, npm, E2B, Daytona
  /(?:hf|gsk|r8|npm|e2b|dtn)_[A-Za-z\d]{30,}/,
  // xAI, Perplexity, NVIDIA, Tavily, PyPI
  /(?:xai|pplx|nvapi|tvly|pypi)-[\w-]{30,}/,
  // LangSmith
  /lsv2_(?:pt|sk)_\w{30,}/,
  /ls__[\da-f]{32}/,
  // Cerebras, Together, Pinecone, Weights & Biases, Fireworks, Amazon Bedrock
  /(?:csk-|tgp_v1_|pcsk_|wandb_v1_)[\w-]{40,}/,
  /fw_[A-Za-z\d]{24}(?![A-Za-z\d])/,
  /ABSK[A-Za-z\d]{40,}/,
  // ElevenLabs, Firecrawl, Databricks, DigitalOcean, Supabase, Shopify
  /(?:sk_|fc-|dapi|do[opr]_v1_|sbp_|shp(?:at|ca|pa|ss)_)[\da-f]{32,}/,
  // Docker Hub, Supabase, Vault, Atlassian
  /(?:dckr_pat_|sb_secret_|hvs\.[A-Z]|ATATT3)[\w-]{22,}/,
  // Notion, Linear, Grafana, age
  /(?:ntn_|lin_api_|glsa_|AGE-SECRET-KEY-1)[A-Za-z\d]{32}\w*/,
  // SendGrid
  /SG\.[\w-]{22}\.[\w-]{43}/,
  // JSON Web Tokens. Only the start of a word is tried, which keeps the time linear.
  /eyJ(?<![\w-]{6}eyJ)[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/,
];

const PREFIXED_KEY = new RegExp(PREFIXED_KEYS.map(({ source }) => source).join('|'), 'g');
const WHOLE_KEY = new RegExp(`^(?:${PREFIXED_KEY.source})$`);

/** What may stand before a key: no letter or digit, unless it ends an escape, a colour code or a URL's `%20`. */
const KEY_BOUNDARY = /(?:^|[^A-Za-z\d]|\\[nrtbf]|\\u[\da-fA-F]{4}|\[[\d;]*m|%[\dA-F]{2})$/;

/** In an image, a slash and a key's prefix meet by chance. */
const IN_BASE64 = /^[A-Za-z\d+/]{200}$/;

/** No prefixed key is shorter, or has other characters. */
const SHORTEST_KEY = 20;
const IN_KEY = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.-]/.test(String.fromCharCode(code))),
);

/** Some servers let people choose a key with such a prefix, so the prefix alone does not make it random. */
export function isUnguessable(secret: string): boolean {
  return (
    WHOLE_KEY.test(secret) && secret.split(/[-_.]/).some((part) => part.length >= 16 && looksRandom(part))
  );
}

/**
 * Only long words are matched against the prefixes. They are found by looking back from where one would have to
 * end, which skips most characters and takes a quarter of the time of the pattern itself.
 */
export function findPrefixedKeys(text: string, found: Found[]): void {
  const isInKey = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < 128 && IN_KEY[code] === 1;
  };
  for (let start = 0; start + SHORTEST_KEY <= text.length;) {
    let end = start + SHORTEST_KEY;
    let back = end - 1;
    while (back >= start && isInKey(back)) back--;
    if (back >= start) {
      start = back + 1;
      continue;
    }
    while (end < text.length && isInKey(end)) end++;
    const word = text.slice(start, end);
    PREFIXED_KEY.lastIndex = 0;
    for (let key = PREFIXED_KEY.exec(word); key; key = PREFIXED_KEY.exec(word)) {
      const at = start + key.index;
      const before = text.slice(Math.max(0, at - 200), at);
      if (KEY_BOUNDARY.test(before.slice(-16)) && !IN_BASE64.test(before) && !isName(key[0]))
        found.push({ start: at, end: at + key[0].length });
    }
    start = end;
  }
}

export function holdsPrefixedKey(text: string): boolean {
  const found: Found[] = [];
  findPrefixedKeys(text, found);
  return found.length > 0;
}

/** Such as a package, a branch or a CSS class. Only these prefixes are also the start of ordinary names. */
function isName(key: string): boolean {
  if (/^sk-(?:ant|proj|live|secret)-.*\d{4}/.test(key)) return false;
  return (
    /^(?:c?sk|xai|pplx|nvapi|tvly|pypi|xox.|xapp|glpat|github|pcsk|wandb|sb)[-_]/.test(key) && isSlug(key)
  );
}

/** Runs to the closing dashes, or as far as an 8,192-bit key with escaped line ends could. */
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----)((?:[^-]|-(?!----)){40,12000})/g;

const ONLY_BASE64 = /^((?:\s|\\+[nr])*)[A-Za-z\d+/]{32}(?:(?:\s|\\+[nr])*(?:[A-Za-z\d+/=]|\\+\/))*/;
const ONLY_SPACE = /^(?:\s|\\+[nr])*$/;
const ESCAPE_OR_BASE64 = /\\+(?:u[\da-fA-F]{4}|.)|([A-Za-z\d+/]{40,}=*|[A-Za-z\d+/]{6,39}=+(?![\w"'=(]))/g;

/** Where more than base64 lies between the dashes (line numbers, quotes, headers), that is kept, and so is JSON's shape. */
export function findPrivateKeys(text: string, found: Found[]): void {
  if (!text.includes('PRIVATE KEY')) return;
  for (const { 1: opening = '', 2: body = '', index } of text.matchAll(PRIVATE_KEY)) {
    const start = index + opening.length;
    const [key = '', lead = ''] = ONLY_BASE64.exec(body) ?? [];
    if (key && ONLY_SPACE.test(body.slice(key.length))) {
      found.push({ start: start + lead.length, end: start + key.length });
      continue;
    }
    for (const line of body.matchAll(ESCAPE_OR_BASE64))
      if (line[1]) found.push({ start: start + line.index, end: start + line.index + line[0].length });
  }
}

/** A rule's pattern cannot be redacted, as that would make it another pattern. */
export const KEY_IN_PATTERN = 'pattern: it holds a key. Runs are redacted, so match the text around the key.';
