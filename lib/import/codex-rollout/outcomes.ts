// What a rollout's events say of how its calls ended: `*_end` events in older versions, completed items in newer ones.
import { isOutputItem } from '../messages/responses';
import { asNumber, asObject, at, type JsonObject } from '../values';

export interface CallOutcome {
  exitCode: number | null;
  failed: boolean;
}

export interface RecordedOutcomes {
  own?: CallOutcome;
  /** The last one between the call and its output. In code mode a call is a script, whose commands have other ids. */
  lastInside?: CallOutcome;
}

const TOOL_ITEMS = new Set<unknown>(['CommandExecution', 'FileChange', 'McpToolCall', 'DynamicToolCall']);

export class CallOutcomes {
  private readonly own = new Map<unknown, CallOutcome>();
  private readonly lastInside = new Map<unknown, CallOutcome>();
  private openCall: unknown = null;

  noteItem(item: JsonObject): void {
    if (isOutputItem(item)) {
      if (item.call_id === this.openCall) this.openCall = null;
    } else if ('call_id' in item) this.openCall = item.call_id;
  }

  noteEvent(event: JsonObject): void {
    const item = asObject(event.item);
    const outcome = event.type === 'item_completed' ? outcomeOfItem(item) : outcomeOfEvent(event);
    if (!outcome) return;
    this.own.set(event.call_id ?? item.id, outcome);
    if (this.openCall !== null) this.lastInside.set(this.openCall, outcome);
  }

  of(callId: unknown): RecordedOutcomes {
    return { own: this.own.get(callId), lastInside: this.lastInside.get(callId) };
  }
}

function outcomeOfItem(item: JsonObject): CallOutcome | null {
  if (!TOOL_ITEMS.has(item.type) || item.status === 'in_progress') return null;
  const failed = item.status === 'failed' || item.status === 'declined' || item.success === false;
  return { exitCode: asNumber(item.exit_code), failed: failed || at(item, 'result', 'isError') === true };
}

function outcomeOfEvent(event: JsonObject): CallOutcome | null {
  switch (event.type) {
    case 'exec_command_end': {
      const exitCode = asNumber(event.exit_code);
      return exitCode === null ? null : { exitCode, failed: exitCode !== 0 };
    }
    case 'patch_apply_end':
    case 'dynamic_tool_call_response':
      return { exitCode: null, failed: event.success === false };
    case 'mcp_tool_call_end':
      return {
        exitCode: null,
        failed: 'Err' in asObject(event.result) || at(event, 'result', 'Ok', 'isError') === true,
      };
    default:
      return null;
  }
}
