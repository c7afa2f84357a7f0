// A judge that runs inside a trace makes model and tool calls of its own. They are the grader's work, not the agent's.
import { EVALUATION_NAME } from './evaluations';
import { ancestorsOfAny, type TraceNode } from './trace-tree';

/** The spans of the trace's graders, and all below them. */
export function graderNodes(nodes: readonly TraceNode[]): Set<TraceNode> {
  const acts = ({ span }: TraceNode): boolean => span.kind === 'agent' || span.kind === 'tool';
  const holdActs = ancestorsOfAny(nodes, acts);
  const firstCall = nodes.find((node) => acts(node) || node.span.kind === 'llm');
  const holdFirstCall = ancestorsOfAny(nodes, (node) => node === firstCall);
  const graders = new Set<TraceNode>();
  for (const node of nodes) {
    const { span, raw, parent } = node;
    // An evaluation's own span may stand around the agent that it tries. A judge comes after the agent's first step.
    const isJudge =
      span.kind === 'grader'
        ? !(holdFirstCall.has(node) && holdActs.has(node))
        : span.kind === 'other' && EVALUATION_NAME in raw.attributes && !holdFirstCall.has(node);
    if (isJudge || (parent && graders.has(parent))) graders.add(node);
    else if (span.kind === 'grader') span.kind = 'other';
  }
  return graders;
}
