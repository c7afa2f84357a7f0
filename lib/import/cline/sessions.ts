// The sessions of Cline's SDK, on which its command line and its later extensions run.
//
// Reads: `<session>.messages.json`, version 1, with the subagents' and teammates' files beside it, and the session's manifest.
// Ignores: `hooks.jsonl`, and the state of compaction.
// Spec: cline/cline, sdk/packages/core/docs/messages-contract-v1.md. Tools' results: src/extensions/tools/definitions.ts there.
// To get a file: copy `~/.cline/data/sessions/<session>/`.
import type { Span } from '@/lib/trace/span';
import { knownSettings, sessionDraft, sessionImporter } from '../coding-session/draft';
import { Subagents } from '../coding-session/subagents';
import { joinTexts } from '../content';
import type { SourceFile, SourceFolder } from '../importer';
import { asText } from '../json';
import { addMessage, resultBlocksOf } from '../messages/read';
import { nested, sideFile } from '../rows';
import { reportedUsage } from '../stated-usage';
import { asTime } from '../time';
import { Transcript } from '../transcript';
import { asId, asObject, asObjects, asString, at, type JsonObject } from '../values';

const AGENTS = new Set<unknown>(['lead', 'subagent', 'teammate']);
const SUFFIX = /\.messages\.json$/;
const TYPED = /^<user_input\b[^>]{0,100}>|<\/user_input>$/g;

export const clineSession = sessionImporter({
  format: 'cline',
  title: 'Cline session',
  detect: (file) => sessionIn(file) !== null,
  *read(file, context) {
    const session = asObject(file.peek()[0]);
    const isLead = session.agent === 'lead';
    const family = familyOf(session, context.folder);
    if (!isLead && family.some((other) => sessionIn(other)?.agent === 'lead')) return;

    const transcript = new Transcript({ file: file.name });
    addSession(transcript, session);
    const subagents = new Subagents(transcript);
    for (const other of isLead ? family : []) {
      const own = asObject(other.peek()[0]);
      if (own.agent === 'lead') continue;
      context.consume(other);
      const subagent = { id: other.name, name: asString(own.agent), file: other.name, call: undefined };
      subagents.add(subagent, (into) => addSession(into, own));
    }
    const manifest = asObject(sideFile(context.folder.file(`${asId(session.sessionId)}.json`), context));
    yield {
      ...sessionDraft(transcript.spans),
      // A subagent's file has the id of its lead's session.
      sourceId: isLead
        ? asId(session.sessionId)
        : `${asId(session.sessionId)}/${file.name.replace(SUFFIX, '')}`,
      harness: 'cline',
      startedAt: (isLead ? asTime(manifest.started_at) : null) ?? undefined,
      environment: knownSettings({ cwd: manifest.cwd, provider: manifest.provider }),
    };
  },
});

function sessionIn(file: SourceFile): JsonObject | null {
  const session = asObject(file.peek()[0]);
  const { version, agent, sessionId, messages } = session;
  return version === 1 && AGENTS.has(agent) && asString(sessionId) && Array.isArray(messages)
    ? session
    : null;
}

function familyOf({ sessionId }: JsonObject, folder: SourceFolder): SourceFile[] {
  return folder
    .files()
    .filter((file) => SUFFIX.test(file.name) && folder.file(file.name) === file)
    .filter((file) => sessionIn(file)?.sessionId === sessionId);
}

function addSession(transcript: Transcript, session: JsonObject): void {
  const system = asString(session.system_prompt);
  if (system !== null) transcript.context({ index: null, role: 'system-prompt', input: system });
  asObjects(session.messages).forEach((message, index) => {
    const time = asTime(message.ts);
    if (message.role === 'assistant') {
      // Its input count includes the cache.
      const { inputTokens, cacheReadTokens, outputTokens, cost } = asObject(message.metrics);
      return void addMessage(transcript, message, index, {
        endedAt: time,
        model: asString(at(message, 'modelInfo', 'id')),
        usage: reportedUsage({
          input: inputTokens,
          cached: cacheReadTokens,
          output: outputTokens,
          costUsd: cost,
        }),
      });
    }
    const spans = addMessage(transcript, message, index, { startedAt: time });
    resultBlocksOf(message).forEach((block, place) => readOperations(block, spans[place]));
    for (const span of spans) if (span.kind === 'user') span.input &&= span.input.replace(TYPED, '');
  });
}

/** Cline's own tools give a result for each command or file, and leave `is_error` false where one of them fails. */
function readOperations(block: JsonObject, call: Span | undefined): void {
  const operations = asObjects([nested(block.content)].flat());
  if (!call || operations.length === 0 || !operations.every((each) => 'query' in each && 'success' in each))
    return;
  call.output = joinTexts(operations.flatMap(({ result, error }) => [asText(result), asString(error)]));
  // A search that finds nothing has no success, and no error either.
  call.error = joinTexts(operations.map(({ error }) => asString(error)));
  if (call.error !== null) call.status = 'error';
}
