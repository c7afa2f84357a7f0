// Secrets that only their place gives away: in an address, a header, SQL, a netrc file or a command's input.
import { ARGUMENT, GAP, matchAt, QUOTE, type Found } from './found';
import { isEncodedLogin, isLiteral, isSecret, looksRandom } from './values';

interface Place {
  /** What the place is looked for at. */
  cue: string;
  /** From the cue's end, where it may look back too. Its last group is the secret. */
  around: string;
  holdsSecret?: (value: string) => boolean;
}

const WORD = String.raw`[^\s"'\\]{1,200}`;
const ECHO = String.raw`(?:echo(?: -n)?|printf(?: ${QUOTE}?%s${QUOTE}?)?) ${QUOTE}?`;
const PIPE = String.raw`${QUOTE}? ?\| ?`;

const isToken = (value: string): boolean => isSecret('token', value, 'open');

const IN_ADDRESSES: readonly Place[] = [
  { cue: '://', around: String.raw`[\w.%+~@-]{0,100}:([^\s/"'\\<>\x60,]{1,200})(?=@[\w[])` },
  { cue: '://', around: String.raw`([\w-]{24,200})(?=(?::|:x-oauth-basic)?@\w)`, holdsSecret: looksRandom },
  // Slack's and Discord's webhooks, and Telegram's bots.
  { cue: '://', around: String.raw`hooks\.slack\.com/services/([\w/]{24,200})` },
  { cue: '://', around: String.raw`[\w.]{1,40}/(?:api/webhooks/\d{1,20}/|bot\d{6,12}:)([\w%-]{34,200})` },
  // Go's MySQL driver names no scheme.
  { cue: '@tcp\\(', around: String.raw`(?<=\w:([^\s"'\\:]{1,100})@tcp\()` },
  // Azure's shared access signatures.
  { cue: 'sig=(?<=[?&;]sig=)', around: String.raw`([\w%+/=-]{34,200})` },
  // A `key` in a query is as often a name or a path.
  {
    cue: 'key=(?<=(?:^|[?&]|\\[["\'])key=)',
    around: String.raw`([\w-]{20,200})(?![\w/%-]|\.\w)`,
    holdsSecret: looksRandom,
  },
];

const IN_HEADERS: readonly Place[] = [
  { cue: 'earer ', around: String.raw`([\w.~+/-]{16,8192}={0,2})`, holdsSecret: isToken },
  { cue: 'Basic ', around: String.raw`([A-Za-z\d+/]{8,8192}={0,2})`, holdsSecret: isEncodedLogin },
  { cue: 'Digest ', around: String.raw`[^\n]{0,400}?response=${QUOTE}([\da-f]{32,64})` },
  { cue: 'Signature=', around: String.raw`${QUOTE}?([\w%+/]{27,400}={0,2})`, holdsSecret: isToken },
  // Docker's login.
  {
    cue: '"auth',
    around: String.raw`${QUOTE}: ?${QUOTE}([A-Za-z\d+/]{8,8192}={0,2})(?=${QUOTE})`,
    holdsSecret: isEncodedLogin,
  },
  // The pair of Python's requests, and its classes.
  {
    cue: 'auth=\\(|BasicAuth\\(|DigestAuth\\(',
    around: String.raw`${QUOTE}${WORD}${QUOTE}, ?(?=${QUOTE})${ARGUMENT}`,
  },
];

const AT_WORDS: readonly Place[] = [
  { cue: 'oracle:', around: String.raw`(?:thin|oci):\w{1,60}/([^\s"'\\@]{1,100})(?=@)` },
  { cue: 'sqlplus', around: String.raw`(?: -\w{1,8}){0,3} ${QUOTE}?\w{1,60}/([^\s"'\\@]{3,100})` },

  {
    cue: 'machine ',
    around: String.raw`(?:localhost|[\w-]{1,63}\.[\w.:-]{1,200})${GAP}(?:login ${WORD}${GAP})?password (${WORD})`,
  },
  {
    cue: 'IDENTIFIED |identified ',
    around: String.raw`(?:(?:WITH|with) \w{1,40} )?(?:BY|by) (?=${QUOTE})${ARGUMENT}`,
  },
  { cue: "ASSWORD (?=')|with password (?=')", around: ARGUMENT },

  {
    cue: 'htpasswd',
    around: String.raw`(?: -\w{1,6}){0,2} -\w{0,4}b\w{0,4}(?: -\w{1,6}){0,2}(?: [\w-]{0,100}[./][\w./-]{1,100})? [\w@-]{1,60} ${ARGUMENT}`,
  },
  // The prompt of `aws configure`, and the line of AWS's console.
  { cue: 'ccess [Kk]ey', around: String.raw`(?: \[[\w*]{1,30}\])?: {1,8}([A-Za-z\d/+]{40})(?![\w/+])` },
  { cue: 'mysqladmin', around: String.raw`[^\n;|&]{0,100}? password ${ARGUMENT}` },
  { cue: 'poetry config ', around: String.raw`(?:pypi-token\.|http-basic\.${WORD} )${WORD} ${ARGUMENT}` },
  { cue: 'wandb login ', around: ARGUMENT, holdsSecret: isToken },
  { cue: 'To-SecureString |setPassword\\(', around: `(?=${QUOTE})${ARGUMENT}` },
  { cue: 'with-token', around: ` <<< ?${ARGUMENT}` },
  { cue: 'rabbitmqctl', around: String.raw` (?:add_user|change_password) ${WORD} ${ARGUMENT}` },
  { cue: 'vault login ', around: ARGUMENT, holdsSecret: isToken },
  {
    cue: 'chpasswd',
    around: String.raw`(?<=${ECHO}[\w.-]{1,40}:([^\s"'\\|]{3,200})${PIPE}(?:sudo )?chpasswd)`,
  },
  {
    cue: 'sudo -S|word-stdin|with-token',
    around: String.raw`(?<=${ECHO}([^\s"'\\|]{3,200})${PIPE}[^\n|;&]{0,200}(?:sudo -S|--(?:password-stdin|with-token)))`,
  },
];

/** The groups are looked for one by one, as a pattern skips through a text only as fast as its shortest cue allows. */
const GROUPS = [IN_ADDRESSES, IN_HEADERS, AT_WORDS].map((places) => ({
  cues: new RegExp([...new Set(places.map(({ cue }) => cue))].join('|'), 'g'),
  places: places.map(({ cue, around, holdsSecret = isLiteral }) => ({
    pattern: new RegExp(`(?:${cue})${around}`, 'dy'),
    holdsSecret,
  })),
}));

export function findPlaces(text: string, found: Found[]): void {
  for (const { cues, places } of GROUPS) {
    cues.lastIndex = 0;
    for (let cue = cues.exec(text); cue; cue = cues.exec(text)) {
      for (const { pattern, holdsSecret } of places) {
        const [start, end] = matchAt(pattern, text, cue.index)?.indices?.at(-1) ?? [0, 0];
        if (end > start && holdsSecret(text.slice(start, end))) found.push({ start, end });
      }
    }
  }
}
