// The server's and the worker's log: one JSON object a line, on standard error. It holds no text of a trace.
import { destination, pino, stdSerializers, stdTimeFunctions, type Logger, type SerializedError } from 'pino';
import { redacted } from './redaction';
import { currentSettings } from './settings';

let logger: Logger | undefined;

export function log(): Logger {
  return (logger ??= pino(
    {
      level: currentSettings().logLevel,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // A database error's other fields repeat the row that it is about, and any error's message may quote its input.
      serializers: {
        err(error: Error) {
          const { type, message = '', stack = '' } = stdSerializers.err(error) as Partial<SerializedError>;
          return { type, message: redacted(message), stack: redacted(stack) };
        },
      },
    },
    // A full disk under the log must not end the process.
    destination({ fd: 2, sync: true }).on('error', () => undefined),
  ));
}
