// Which names are a secret's, in any spelling: `X-Api-Key`, `x_api_key`, `apiKey`, `http.request.header.x-api-key`.

export type Kind =
  /** Chosen by a person, so any word may be one. */
  | 'password'
  /** Mostly drawn at random, but may be a word, as `JWT_SECRET=changeme` is. */
  | 'secret'
  /** Only what looks drawn at random is one. */
  | 'token'
  /** The name has other senses, as in `FEATURE_KEY` and `SHOW_PASSWORD`, so a value made of words is none. */
  | 'doubtful'
  /** A bare `pass` is far more often a test's result, with the test's name after it. */
  | 'unlikely'
  | 'authorization'
  | 'cookie';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const LAST_WORD = anyOf(`key token secret pass(?:w(?:or)?d|phrase|code)? pwd credentials? auth(?:orization)?
  authentication cookies? signature honeycomb[_-]team`);

/** As in `SECRET_KEY_BASE`, `client-key-data`, `DB_PASSWORD_PROD` and the index of a flattened list. */
const QUALIFIER = String.raw`(?:[_.-]?(?:\d\d?|${anyOf(
  'base64 base b64 data value string confirm(?:ation)? prod(?:uction)? dev test staging old new',
)}))`;

/** The end of every name that has a kind. */
export const NAME_ENDING = `${LAST_WORD}(?:${QUALIFIER}|(?<=key)s)?`;
const ENDS_NAME = new RegExp(`^(.*?)(${LAST_WORD})(${QUALIFIER}|(?<=key)s)?$`);

const endingIn = (words: string): RegExp => new RegExp(`(?:^|_)${anyOf(words)}_?$`);

const OF_SECRET_KEY = new RegExp(
  `${anyOf(`api access secret private auth account admin master client app application service signing encryption
    subscription license role functions? consumer shared session ssh jwt hmac aes openai anthropic azure gemini`)}_?$`,
);
const OF_HARMLESS_KEY =
  endingIn(`public publishable pub gpg cache primary foreign sort storage partition range hash
  row column object s3 blob file bucket idempotency routing issue project ticket group lookup unique dedup index map
  dict config state metric label cursor lock queue redis i18n translation hot shortcut`);
const OF_HARMLESS_TOKEN =
  endingIn(`page next continuation pagination cursor sync pad eos bos eot unk sep cls mask
  stop start end first last max min per special image cancel(?:lation)? unexpected`);
const OF_ACCOUNT = new RegExp(
  `${anyOf(`db database sql pg postgres mongo redis rabbit(?:mq)? smtp imap mail ftp ssh ldap proxy admin root user
    login auth store key require master default`)}_?$`,
);
/** A test's result, or a step of a compiler or a renderer. */
const OF_OTHER_PASS =
  endingIn(`all any tests? checks? cases? evals? suite build lint overall total num n count is has
  did should must will expect(?:ed)? to on no not first second third final last next single multi one two forward
  backward stage step run task result gate unit smoke qa e2e integration regression validation review render shadow compiler opt optimi[sz]ation llvm high low band`);
/** A setting that is about a password, as `SHOW_PASSWORD` and sudo's `NOPASSWD` are. */
const ABOUT_PASSWORD = endingIn('show hide has is no ask use needs? requires? allow(?:_empty)? forgot skip');
/** A function or a label. A variable of such a name holds the password that is to be set. */
const ACTS_ON_PASSWORD = endingIn('change reset check validate verify update get');

const LONGEST_NAME = 64;
const MOST_REMEMBERED = 10_000;
const remembered = new Map<string, Kind | null>();

export function kindOf(name: string): Kind | null {
  const ending = name.slice(-LONGEST_NAME);
  let kind = remembered.get(ending);
  if (kind === undefined) {
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    // A slice would keep the whole text that it is from in memory.
    remembered.set(structuredClone(ending), (kind = readKind(ending)));
  }
  return kind;
}

function readKind(name: string): Kind | null {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[^A-Za-z\d]+/g, '_')
    .toLowerCase();
  const [, before = '', last] = ENDS_NAME.exec(words) ?? [];
  const isVariable = /^[A-Z][A-Z\d_]*$/.test(name);
  const isHeader = /(?:^|_)(?:x|headers?)_/.test(before);
  const standsAlone = before === '' || before.endsWith('_');
  switch (last) {
    case undefined:
      return null;
    case 'key':
      if (OF_SECRET_KEY.test(before))
        return /(?:api|secret|master|signing|encryption)_?$/.test(before) ? 'secret' : 'token';
      // A bare `key` is a dictionary's.
      if (!before.endsWith('_') || OF_HARMLESS_KEY.test(before)) return null;
      return isVariable || isHeader ? 'doubtful' : null;
    case 'token':
      return OF_HARMLESS_TOKEN.test(before) ? null : 'token';
    case 'pass':
      if (OF_ACCOUNT.test(before)) return 'password';
      if (!standsAlone || OF_OTHER_PASS.test(before)) return null;
      return isVariable && before !== '' ? 'password' : 'unlikely';
    case 'pwd':
      return (standsAlone && !/old_$/.test(before)) || OF_ACCOUNT.test(before) ? 'password' : null;
    case 'secret':
      return 'secret';
    case 'credential':
    case 'credentials':
    case 'honeycomb_team':
      return 'token';
    case 'auth':
      return standsAlone && (isHeader || isVariable || name.endsWith('_auth')) ? 'doubtful' : null;
    case 'authorization':
    case 'authentication':
      return 'authorization';
    case 'cookie':
    case 'cookies':
      return 'cookie';
    case 'signature':
      return /(?:amz|goog)_$/.test(before) ? 'token' : null;
    default:
      return ABOUT_PASSWORD.test(before) || (!isVariable && ACTS_ON_PASSWORD.test(before))
        ? 'doubtful'
        : 'password';
  }
}
