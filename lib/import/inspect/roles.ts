// Whose a model call is. A task names the models beside the agent's by a role of its own choice.

/** `grader` is the role that Inspect's own scorers ask for. */
const GRADING = /grad(?:er|ing)|judge|scorer/i;

/** A simulated user, and what watches the agent. Any other role, such as a planner's, is a part of the agent. */
const HELPING = /^user(?:[-_]|$)|simulat|monitor/i;

export function partyOf(role: unknown): 'agent' | 'grader' | 'helper' {
  if (typeof role !== 'string') return 'agent';
  return GRADING.test(role) ? 'grader' : HELPING.test(role) ? 'helper' : 'agent';
}
