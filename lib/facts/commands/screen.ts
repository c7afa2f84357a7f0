// Harnesses that type into a terminal get back a screen, often one for several commands, and no exit status. The
// shell's prompts divide it.
import type { Span } from '@/lib/trace/span';
import { spanPassage, type Passage } from '../text/passage';
import { perRun } from '../view';

/** The part of a result that one call printed. */
export interface Printed {
  passage: Passage;
  start: number;
  end: number;
}

export interface ScreenPart extends Printed {
  /** As the prompt showed it. */
  folder: string;
  /** Whether the prompt came back. */
  finished: boolean;
}

/** It follows on the same line where a program's output does not end in a line break. */
const PROMPT =
  /(?:^(?:\([^()\n]{1,60}\) )?[\w.-]{1,40}(?<![\w.-]root)|root)@[\w.-]{1,70}:([~/][^\n#$]{0,200})[#$](?: |$)/gm;
/** A terminal wraps longer lines. */
const ECHOED_LENGTH = 30;
/** How many prompts further on a command's echo is looked for. */
const REACH = 50;
/** Bounds the search for an echo that has no prompt. */
const LONGEST_SCREEN = 20_000;

interface Screen {
  parts: (ScreenPart & { typed: string })[];
  /** The first part that no call has taken. */
  next: number;
}

/** Gives each call's part of its screen, or null where its echo is not on it. Ask in step order. */
export const screenReader = perRun((view) => {
  const screens = new Map<Span, Screen>();
  return (call: Span, keys: string): ScreenPart | null => {
    const holder = view.span(call.attributes.resultIn ?? null) ?? call;
    const screen = screens.get(holder) ?? { parts: divide(spanPassage(holder, 'output')), next: 0 };
    screens.set(holder, screen);
    const lines = keys.trim().split('\n');
    const echo = lines[0]?.slice(0, ECHOED_LENGTH).trimEnd() ?? '';
    const ahead = screen.parts.slice(screen.next, screen.next + REACH);
    const first = echo === '' ? -1 : ahead.findIndex(({ typed }) => typed.startsWith(echo));
    const part = ahead[first];
    if (!part) return belowEcho(holder, lines[0] ?? '');
    // Each further line that was typed at a prompt of its own belongs to the same call.
    const echoes = new Set(lines.slice(1).map((line) => line.slice(0, ECHOED_LENGTH).trim()));
    let last = first;
    while (ahead[last + 1]?.typed && echoes.has(ahead[last + 1]?.typed ?? '')) last += 1;
    screen.next += last + 1;
    const { end, finished } = ahead[last] ?? part;
    return { passage: part.passage, start: part.start, end, folder: part.folder, finished };
  };
});

/** A job in the background may print between the prompt and the echo, which then stands on a line of its own. */
function belowEcho(holder: Span, typed: string): ScreenPart | null {
  const passage = spanPassage(holder, 'output');
  const { text } = passage;
  const at = typed === '' || text.length > LONGEST_SCREEN ? -1 : text.lastIndexOf(`\n${typed}\n`);
  if (at === -1) return null;
  const start = at + typed.length + 2;
  const [next] = text.slice(start).matchAll(PROMPT);
  return {
    passage,
    start,
    end: next ? start + next.index : text.length,
    folder: next?.[1] ?? '',
    finished: !!next,
  };
}

function divide(passage: Passage): Screen['parts'] {
  const { text } = passage;
  const prompts = Array.from(text.matchAll(PROMPT));
  return prompts.map(({ 0: prompt, 1: folder = '', index }, place) => {
    const next = prompts[place + 1];
    const end = next?.index ?? text.length;
    const lineEnd = text.indexOf('\n', index);
    const start = lineEnd === -1 ? end : lineEnd + 1;
    const typed = text.slice(index + prompt.length, start).slice(0, ECHOED_LENGTH);
    return { passage, start, end, folder, finished: next !== undefined, typed: typed.trimEnd() };
  });
}
