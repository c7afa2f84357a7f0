import { requestCaller } from '@/lib/http/caller';
import { HttpError } from '@/lib/http/errors';
import { otlpFailure, otlpReply, readOtlpRequest } from '@/lib/http/otlp';
import type { RouteHandler } from '@/lib/http/route';
import { isBacklogFull, receiveSpans } from '@/lib/jobs/live-receive';

const ENCODINGS = ['application/x-protobuf', 'application/json'];
const ACCESS = { role: 'engineer', blindSafe: true } as const;

/** Not wrapped in `route`, because OTLP prescribes its own form for errors. */
async function receive(request: Request): Promise<Response> {
  try {
    const { project } = await requestCaller(request, ACCESS);
    if (await isBacklogFull(project.id))
      throw new HttpError(
        429,
        'This project’s spans are coming faster than they can be assembled into runs.',
      );
    const { rejectedSpans, errorMessage } = await receiveSpans(project.id, await readOtlpRequest(request));
    const reply =
      rejectedSpans > 0 ? { partialSuccess: { rejectedSpans: String(rejectedSpans), errorMessage } } : {};
    return otlpReply(request, 200, 'Response', reply);
  } catch (error) {
    return otlpFailure(request, error);
  }
}

export const POST: RouteHandler = Object.assign(receive, {
  description: { summary: 'Send spans, by OTLP over HTTP', takes: ENCODINGS, gives: ENCODINGS, ...ACCESS },
});
