/** Asks a coding agent to settle one run. The method comes with the tools. */
export function runPrompt(runId: string): string {
  return `Use the Faultline tools to find why run ${runId} failed and who has to fix it. Start with brief, and end with submit_diagnosis.`;
}
