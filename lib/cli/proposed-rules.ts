// On a folder, proposed rules wait in a file of rules beside the opinions. Only `--rules` ever applies it.
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ruleFileSchema } from '@/lib/diagnose/rules/rule';
import type { ProposalFile } from '@/lib/investigate/memory-rulebook';
import { Refusal } from '@/lib/investigate/tool';
import { readJsonFile } from '@/lib/settings/json-file';
import { errorMessage } from '@/lib/words/errors';

/** `applied` is the file of the rules in force. */
export function proposalsBeside(out: string, applied?: string): ProposalFile {
  const { dir, name } = path.parse(out);
  const file = path.join(dir, `${name}.rules.json`);
  return {
    where: `It is in ${file}, for the user to read, and then to give to --rules or load on the dashboard.`,
    read() {
      if (applied !== undefined && path.resolve(applied) === path.resolve(file))
        throw new Refusal(
          'Nothing was proposed: --rules names the file that proposals go to, so this one would apply unread. Ask the user to keep accepted rules in another file.',
        );
      try {
        return existsSync(file) ? readJsonFile(file, ruleFileSchema).rules : [];
      } catch (error) {
        const fault = { heading: 'what is wrong', text: errorMessage(error).slice(0, 1000) };
        throw new Refusal('Nothing was proposed. Ask the user to mend or move the file of proposed rules.', [
          fault,
        ]);
      }
    },
    write(rules) {
      // A crash in mid-write must not take the earlier proposals with it.
      const draft = `${file}.${process.pid}`;
      writeFileSync(draft, `${JSON.stringify({ rules }, null, 2)}\n`);
      renameSync(draft, file);
    },
  };
}
