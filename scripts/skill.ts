// Writes the skill file from the investigator's instructions.
// Usage: npx tsx scripts/skill.ts
import { writeFileSync } from 'node:fs';
import { SKILL, SKILL_FILE } from '@/lib/mcp/skill';

writeFileSync(SKILL_FILE, SKILL);
