// Each change to the rules, as one function that its route and its preview share.
import { MOST_RULES, type Rule } from '@/lib/diagnose/rules/rule';
import { holdsPrefixedKey, KEY_IN_PATTERN } from '@/lib/import/redact/keys';
import { editedRule, newRule, type StoredRule } from '@/lib/store/rules';
import { found, HttpError } from './errors';

/** The rules with `rule` in the place of the one with that id, or added last where there is no id. */
export function withRule(rules: readonly StoredRule[], rule: Rule, id?: string): StoredRule[] {
  refuseKeys(rule);
  if (id !== undefined) requireRule(rules, id);
  if (rules.some((other) => other.id !== id && other.rule.name === rule.name)) {
    throw new HttpError(409, 'name: another rule has this name');
  }
  if (id !== undefined) return rules.map((other) => (other.id === id ? editedRule(other, rule) : other));
  if (rules.length >= MOST_RULES) throw new HttpError(409, `A project has ${MOST_RULES} rules at most.`);
  return [...rules, newRule(rule, rules)];
}

export function withoutRule(rules: readonly StoredRule[], id: string): StoredRule[] {
  return rules.toSpliced(rules.indexOf(requireRule(rules, id)), 1);
}

/** A file's rules have no ids. Each list tells a stored rule again by fewer fields than the list before it. */
const LIKENESSES: (keyof Rule)[][] = [
  ['name', 'pattern', 'place'],
  ['pattern', 'place', 'side', 'mode'],
  ['name'],
];

/** The file's rules in place of `rules`. One that was renamed or reworded is still the same rule. */
export function withFile(rules: readonly StoredRule[], file: readonly Rule[]): StoredRule[] {
  file.forEach(refuseKeys);
  const unclaimed = new Set(rules);
  const edited = new Map<Rule, StoredRule>();
  for (const fields of LIKENESSES) {
    for (const rule of file.filter((each) => !edited.has(each))) {
      const same = [...unclaimed].find((stored) =>
        fields.every((field) => stored.rule[field] === rule[field]),
      );
      if (!same) continue;
      unclaimed.delete(same);
      edited.set(rule, editedRule(same, rule));
    }
  }
  return file.map((rule) => {
    const stored = edited.get(rule) ?? newRule(rule, [...edited.values()]);
    edited.set(rule, stored);
    return stored;
  });
}

function refuseKeys({ pattern }: Rule): void {
  if (holdsPrefixedKey(pattern)) throw new HttpError(400, KEY_IN_PATTERN);
}

export function requireRule(rules: readonly StoredRule[], id: string): StoredRule {
  return found(
    rules.find((rule) => rule.id === id),
    'rule',
  );
}
