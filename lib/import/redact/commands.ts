// Secrets after a flag that means a password only to some programs, as `-p` does to mysql and not to mkdir.
import { ARGUMENT, endOf, matchAt, NEXT_ARGUMENT as NEXT, QUOTE, type Found } from './found';
import { findCookies } from './headers';
import { isLiteral, isSecret } from './values';

interface Option {
  programs: string;
  flag: string;
  /** From the flag's end on. Its last group is the secret. */
  value: string;
  holdsSecret?: (value: string) => boolean;
}

const AFTER_SPACE = NEXT + ARGUMENT;
const AFTER_USER = String.raw`(?:${NEXT}|=)?${QUOTE}?[\w.@-]{0,100}:([^\s"'\\]{3,200})`;

/** A published port, or an option of `find`, after a container or a folder that has a database's name. */
const isNoOtherOption = (value: string): boolean =>
  isLiteral(value) && !/^(?:[\d.]+:[\d:]+|rint[0f]?|rune)$/.test(value);

const OPTIONS: readonly Option[] = [
  { programs: 'curl', flag: '-[sSkLfiv]{0,4}[uU]|--(?:proxy-)?user', value: AFTER_USER },
  {
    programs: 'curl',
    flag: '-u|--user',
    value: String.raw`${NEXT}${QUOTE}?([\w-]{16,200})(?=:(?![^\s"'\\]))`,
    holdsSecret: (value) => isSecret('token', value, 'open'),
  },
  { programs: 'curl', flag: '--oauth2-bearer', value: AFTER_SPACE },
  { programs: 'https?|xh', flag: '-a|--auth', value: AFTER_USER },
  { programs: 'sshpass', flag: String.raw`(?<=sshpass[ "',\\]{1,20})-p`, value: `(?:${NEXT})?${ARGUMENT}` },
  // With a space after `-p`, these ask for the password, and the next word is the database or the archive.
  {
    programs: '(?:mysql|mariadb)(?:-?(?:dump|admin|import|check|show))?|7z[az]?|(?:un)?rar',
    flag: '-p',
    value: ARGUMENT,
    holdsSecret: isNoOtherOption,
  },
  {
    programs: String.raw`(?:docker|podman|buildah|skopeo|helm registry|oras|az(?: acr)?|oc|cf)${NEXT}${QUOTE}?login|mongo(?:sh|dump|restore|export|import)?|twine`,
    flag: '-p',
    value: AFTER_SPACE,
    holdsSecret: isNoOtherOption,
  },
  { programs: '(?:redis|valkey)-cli', flag: '-a', value: AFTER_SPACE },
  { programs: 'sqlcmd|bcp|mosquitto_[ps]ub|ipmitool|(?:un)?zip', flag: '-P', value: AFTER_SPACE },
  { programs: 'ldap(?:search|add|modify|delete|whoami|passwd)', flag: '-w', value: AFTER_SPACE },
  {
    programs: 'smbclient|rpcclient',
    flag: '-U',
    value: String.raw` ?${QUOTE}?[\w./\\-]{1,100}%([^\s"'\\]{3,200})`,
  },
  { programs: 'openssl', flag: '-k', value: AFTER_SPACE },
  {
    programs: 'openssl',
    flag: '-pass(?:in|out|word)?',
    value: String.raw`${NEXT}${QUOTE}?pass:([^\s"'\\;|&)]{3,200})`,
  },
  { programs: 'gh secret set', flag: '-b|--body', value: AFTER_SPACE },
];

/** The start of each of those flags. */
const FLAG =
  /-(?<=[ "']-)(?:[pPuU]|[abkw](?![a-z])|[sSkLfiv]{1,4}[uU]|-(?:user|proxy-user|oauth2|auth|body))/g;

/** No line end, unless it is continued or in a quoted format, and nothing that joins two commands. */
const SAME_COMMAND = String.raw`(?=[ "'\\])(?:[^\n;|&\\]|\\{1,8}(?:[^n\\]|n(?=${QUOTE}))|\\{3,12}n){0,300}?`;
const after = (programs: string): string =>
  String.raw`(?<=(?:^|[\s"'(;|&\x60]|\\[nt]|bin\/)(?:${programs})${SAME_COMMAND})`;

const compiled = OPTIONS.map(({ programs, flag, value, holdsSecret = isLiteral }) => ({
  pattern: new RegExp(`(?:${flag})${value}`, 'y'),
  program: new RegExp(after(programs), 'y'),
  holdsSecret,
}));
const CURL_COOKIES = new RegExp(`(?=-b)${after('curl')}-b${NEXT}${QUOTE}?`, 'y');

export function findInCommands(text: string, found: Found[]): void {
  FLAG.lastIndex = 0;
  for (let flag = FLAG.exec(text); flag; flag = FLAG.exec(text)) {
    const at = flag.index;
    for (const { pattern, program, holdsSecret } of compiled) {
      const match = matchAt(pattern, text, at);
      if (match && matchAt(program, text, at) && holdsSecret(match.at(-1) ?? '')) found.push(endOf(match));
    }
    const cookies = matchAt(CURL_COOKIES, text, at);
    if (cookies) findCookies(text, at + cookies[0].length, found);
  }
}
