// Which variables of the environment are plainly no secret. Hiding their values would take the working folder, the
// model's name and everyday words out of a capture. Any other variable may hold a secret under a name of its own.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { kindOf } from '@/lib/import/redact/names';
import { isPath, isSlug, isStatus, looksRandom } from '@/lib/import/redact/values';

/** The last word of a name that says where, who or how: `OLDPWD`, `AGENT_MODEL`, `NODE_ENV`, `npm_package_name`. */
const DESCRIPTIVE =
  /(?:^|_)(?:(?:old)?pwd|cwd|home|\w*path|\w*dirs?|folder|root|prefix|shell|\w*term|program|editor|visual|pager|browser|lang|language|locale|\w*encoding|tz|\w*name|user|host|models?(?:_id)?|llm|deployment|provider|agent|harness|task|suite|effort|env|environment|stage|mode|level|log|format|type|class|frontend|backend|desktop|platform|arch|os|version|region|zone|branch|ref|event|script|command|repository|project|timeout|port|limit|tokens|\w*flags)$|^(?:LC|XDG)_/i;

const EVERYDAY =
  /^(?:production|development|staging|testing|default|stdout|stderr|always|never|verbose|noninteractive|localhost|(?:\d{1,3}\.){2,3}\d{1,3})$/i;
const MODEL = /(?:^|[/.:])(?:gpt|claude|gemini|gemma|llama|qwen|deepseek|mistral|grok|kimi|glm|o\d)[\d-]/i;

export function isPlainVariable(name: string, value: string): boolean {
  if (isPath(value) || isStatus(value) || (path.isAbsolute(value) && existsSync(value))) return true;
  if (name === 'PWD') return true;
  if (kindOf(name) !== null || /secret|passw|token(?!s)|credential/i.test(name)) return false;
  if (URL.canParse(value) && value.includes('://')) return isPlainAddress(new URL(value));
  if (/:[^\s/]*@/.test(value) || value.split(/[^A-Za-z\d]/).some(isRandomWord)) return false;
  return DESCRIPTIVE.test(name) || EVERYDAY.test(value) || (MODEL.test(value) && isSlug(value.toLowerCase()));
}

const isRandomWord = (word: string): boolean => word.length >= 16 && looksRandom(word);

/** A webhook's address is a secret, by its path. */
function isPlainAddress({ username, password, search, hash, pathname }: URL): boolean {
  return (
    !username && !password && !search && !hash && /^(?:\/(?:[a-z]{1,12}|v\d\w{0,6})){0,3}\/?$/.test(pathname)
  );
}
