// The instructions as a skill, in the format of https://agentskills.io/specification.
import { INSTRUCTIONS } from '@/lib/investigate/instructions';
import { MANY_RUNS } from './playbook';

export const SKILL_FILE = 'skills/faultline/SKILL.md';

export const SKILL = `---
name: faultline
description: Investigate failed AI-agent runs with Faultline. Use when asked why an agent's run, trial or eval job failed, whether the model, harness, environment, grader or task is at fault, what to repair first, or to answer a question across many runs.
license: MIT
compatibility: Needs the tools of Faultline's MCP server.
---

# Investigate failed runs

This takes the tools of the MCP server \`faultline\`, such as list_runs and brief. If you lack them, ask the user to add that server: its command is \`faultline mcp PATH\` for a folder of runs, or \`faultline mcp --server URL\` for an instance.

## One run

${INSTRUCTIONS}

## Many runs

${MANY_RUNS}
`;
