// The files of a run that is a folder. One that cannot be read is reported, and the rest of the run still comes in.
import type { Artifact, ArtifactRole } from '@/lib/trace/run';
import { errorMessage } from '@/lib/words/errors';
import type { ImportContext, SourceFile, SourceFolder } from './importer';
import { asObject, type JsonObject } from './values';

/** A log's end says how the run ended. Beyond this many characters only the end is kept. */
const MAX_ARTIFACT_LENGTH = 2_000_000;

export class RunFolder {
  readonly artifacts: Artifact[] = [];
  readonly warnings: string[] = [];
  private readonly byPath = new Map<string, SourceFile>();
  private readonly reported = new Set<string>();

  constructor(
    readonly folder: SourceFolder,
    readonly context: ImportContext,
    files = folder.files(),
  ) {
    const entries = files.map((file) => {
      const path = pathFrom(folder, file);
      return { file, path, key: path.replace(/\d+/g, (digits) => digits.padStart(9, '0')) };
    });
    for (const { path, file } of entries.sort((a, b) => (a.key < b.key ? -1 : 1)))
      this.byPath.set(path, file);
  }

  file(path: string): SourceFile | null {
    return this.byPath.get(path) ?? null;
  }

  /** The paths that start with `prefix`, with the numbers in them in order. */
  paths(prefix: string): string[] {
    return [...this.byPath.keys()].filter((path) => path.startsWith(prefix));
  }

  /** Null where the file is missing, empty or broken. */
  attempt<T>(path: string, read: (file: SourceFile) => T): T | null {
    const file = this.byPath.get(path);
    if (!file || file.size === 0) return null;
    try {
      return read(file);
    } catch (error) {
      this.report(path, errorMessage(error));
      return null;
    }
  }

  report(path: string, message: string): void {
    if (this.reported.has(path)) return;
    this.reported.add(path);
    this.context.report({ path: this.byPath.get(path)?.path ?? path, message });
    this.warnings.push(`${path} could not be read: ${message}`);
  }

  text(path: string): string | null {
    return this.attempt(path, (file) => file.text());
  }

  object(path: string): JsonObject | null {
    return this.attempt(path, (file) => asObject(file.json()));
  }

  /** Keeps a text as an artifact, unless it is blank or the run has it already. */
  keep(path: string, role: ArtifactRole, spanId: string | null, text = this.text(path)): void {
    if (text === null || !/\S/.test(text)) return;
    const kept = artifactText(text);
    if (
      this.artifacts.some(
        (other) =>
          other.path === path || (other.role === role && other.spanId === spanId && other.text === kept),
      )
    )
      return;
    if (kept !== text)
      this.warnings.push(`${path} is long, so only its last ${kept.length} characters were kept.`);
    this.artifacts.push({ path, role, spanId, text: kept });
  }
}

export function pathFrom(folder: SourceFolder, file: SourceFile): string {
  return folder.path === '' ? file.path : file.path.slice(folder.path.length + 1);
}

/** The text, or the end of a long one, from a line's start where one is near. */
export function artifactText(text: string): string {
  if (text.length <= MAX_ARTIFACT_LENGTH) return text;
  const end = text.slice(-MAX_ARTIFACT_LENGTH);
  return end.slice(end.slice(0, 1000).indexOf('\n') + 1);
}
