// Bytes to text, as the WHATWG Encoding Standard decodes them: UTF-8, unless a byte order mark says UTF-16.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { BundleFile } from '../importer';
import { MAX_TEXT_BYTES, sizeText, TooLargeError } from '../limits';

const CHUNK_BYTES = 4 * 2 ** 20;
const LONGEST_MARK_BYTES = 3;
const TRAILING_SPACE_BYTES = 8;
/** The end of the last line opens no other. */
const LONGEST_LINE_END_BYTES = 2;
const LINE_FEED = 0x0a;

const decoderFor = (opening: Uint8Array, fatal = false): InstanceType<typeof TextDecoder> =>
  new TextDecoder(getBOMEncoding(opening) ?? 'utf-8', { fatal });

/** The text without its mark. Bytes that are not of the encoding become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}

/** Whether every byte is of the encoding. A file may hold U+FFFD in its own right, and be cut in its last character. */
export function decodesWithoutLoss(file: BundleFile): boolean {
  const decoder = decoderFor(file.read(LONGEST_MARK_BYTES), true);
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const chunk = file.read(CHUNK_BYTES, offset);
    try {
      decoder.decode(chunk, { stream: true });
    } catch {
      return false;
    }
  }
  return true;
}

/** A file's lines, read a chunk at a time, so that the file may be longer than any string. */
export function* streamLines(file: BundleFile): Generator<string> {
  const decoder = decoderFor(file.read(LONGEST_MARK_BYTES));
  let partial = '';
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const lines = decoder.decode(file.read(CHUNK_BYTES, offset), { stream: true }).split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    yield* lines;
    if (partial.length > MAX_TEXT_BYTES) {
      throw new TooLargeError(`It has a line longer than the limit of ${sizeText(MAX_TEXT_BYTES)}.`);
    }
  }
  yield partial + decoder.decode();
}

/** A text's lines, without making them all at once. */
export function* splitLines(text: string): Generator<string> {
  let start = 0;
  for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', start)) {
    yield text.slice(start, end);
    start = end + 1;
  }
  yield text.slice(start);
}

/** Counted in the bytes, far faster than they are decoded. It stops once it is past `most`. */
export function countLines(file: BundleFile, most: number): number {
  let ends = 0;
  const size = file.size - LONGEST_LINE_END_BYTES;
  for (let offset = 0; offset < size && ends < most; offset += CHUNK_BYTES) {
    const chunk = file.read(Math.min(CHUNK_BYTES, size - offset), offset);
    for (let at = chunk.indexOf(LINE_FEED); at !== -1; at = chunk.indexOf(LINE_FEED, at + 1)) ends++;
  }
  return ends + 1;
}

/** Whether the file has a second line within reach, found without holding the first. */
export function hasSecondLine(file: BundleFile): boolean {
  const end = Math.min(file.size - TRAILING_SPACE_BYTES, MAX_TEXT_BYTES);
  for (let offset = 0; offset < end; offset += CHUNK_BYTES) {
    if (file.read(Math.min(CHUNK_BYTES, end - offset), offset).includes(LINE_FEED)) return true;
  }
  return false;
}
