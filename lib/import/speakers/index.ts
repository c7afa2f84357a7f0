// Logs of several agents that talk to each other by name.
//
// Reads: AutoGen 0.2 and AG2 chat histories (`name`), AutoGen AgentChat messages (`source`, `type`), and Magentic-One
// logs, whose `role` is the speaker, as in "Orchestrator (-> WebSurfer)". Each entry is one span, and a tool call one more.
// Ignores: streaming chunks, and any field that grades or annotates the run's steps.
// Source: microsoft/autogen, python/packages/autogen-agentchat/src/autogen_agentchat/messages.py.
// To get a file: save `result.chat_history`, `groupchat.messages` or `agent.chat_messages` (0.2), or
// `result.model_dump_json()` of a `TaskResult` or a team's `save_state()` (AgentChat).
// The first Magentic-One writes `log.jsonl`.
import type { FileImporter } from '../importer';
import { readMessageList } from '../messages';
import { peekConversation, readConversations, type Conversation } from '../messages/conversations';
import { chatsByAgent } from './chats-by-agent';
import { readLog } from './run';
import { hasNamedSpeakers, isSpeakerEntry, withNames } from './speaker';

export const speakers: FileImporter = {
  format: 'speakers',
  title: 'AutoGen or Magentic-One log',
  assumesScale: true,
  detect(file) {
    const conversation = peekConversation(file, isSpeakerEntry);
    if (!conversation) return chatsByAgent(file).length > 0;
    // A bare list may open with one speaker, so its first records do not settle it.
    const [whole = conversation] = readConversations(file, isSpeakerEntry, () => undefined);
    return hasNamedSpeakers(named(whole).entries);
  },
  *read(file, context) {
    const report = (message: string): void => context.report({ path: file.path, message });
    const conversations = peekConversation(file, isSpeakerEntry)
      ? readConversations(file, isSpeakerEntry, report)
      : chatsByAgent(file);
    for (const conversation of conversations) {
      const log = named(conversation);
      yield (hasNamedSpeakers(log.entries) ? readLog : readMessageList)(log, file.name);
    }
  },
};

function named({ entries, wrapper }: Conversation): Conversation {
  // Any chat program may save a `chat_history` with a `chat_id`, and open it with the assistant's greeting.
  const isChatResult = ['chat_history', 'summary', 'cost'].every((key) => key in wrapper);
  return { entries: withNames(entries, isChatResult), wrapper };
}
