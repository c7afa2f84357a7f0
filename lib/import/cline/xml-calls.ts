// With a model that has no tool calls of its own, Cline reads them from tags in the reply's text. They are not XML: a
// value is not escaped, and ends at its own closing tag.
import { joinTexts } from '../content';
import { jsonText } from '../json';

/** Source: cline/cline, src/shared/tools.ts, and the names that earlier versions had. */
export const TOOLS = [
  ...['execute_command', 'read_file', 'write_to_file', 'replace_in_file', 'apply_patch', 'search_files'],
  ...[
    'list_files',
    'list_code_definition_names',
    'browser_action',
    'inspect_site',
    'web_fetch',
    'web_search',
  ],
  ...['use_mcp_tool', 'access_mcp_resource', 'load_mcp_documentation', 'use_skill', 'use_subagents'],
  ...[
    'ask_followup_question',
    'attempt_completion',
    'plan_mode_respond',
    'plan_mode_response',
    'act_mode_respond',
  ],
  ...[
    'new_task',
    'new_rule',
    'condense',
    'summarize_task',
    'report_bug',
    'focus_chain',
    'generate_explanation',
  ],
];

export interface Reply {
  text: string | null;
  reasoning: string | null;
  calls: { name: string; input: string }[];
}

interface Element {
  name: string;
  body: string;
}

/** A call that is never closed stays in the text. */
export function readReply(reply: string, tools: ReadonlySet<string>): Reply {
  const calls = takeElements(reply, (name) => tools.has(name));
  const thoughts = takeElements(calls.rest, (name) => name === 'thinking' || name === 'think');
  return {
    text: thoughts.rest.trim() || null,
    reasoning: joinTexts(thoughts.elements.map(({ body }) => body.trim())),
    calls: calls.elements.map(({ name, body }) => ({ name, input: argumentsOf(body) })),
  };
}

function argumentsOf(body: string): string {
  const { elements } = takeElements(body, () => true);
  return jsonText(Object.fromEntries(elements.map(({ name, body: value }) => [name, value.trim()])));
}

function takeElements(
  text: string,
  isWanted: (name: string) => boolean,
): { elements: Element[]; rest: string } {
  const elements: Element[] = [];
  const closed = new Set(Array.from(text.matchAll(/<\/(\w{1,60})>/g), ([, name]) => name));
  const opening = /<(\w{1,60})>/g;
  let [rest, position] = ['', 0];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, name = ''] = match;
    if (!isWanted(name) || !closed.has(name)) continue;
    const closing = `</${name}>`;
    // A file's content may hold this very tag.
    const end = name === 'content' ? text.lastIndexOf(closing) : text.indexOf(closing, opening.lastIndex);
    if (end < opening.lastIndex) {
      closed.delete(name);
      continue;
    }
    elements.push({ name, body: text.slice(opening.lastIndex, end) });
    rest += text.slice(position, match.index);
    position = opening.lastIndex = end + closing.length;
  }
  return { elements, rest: rest + text.slice(position) };
}
