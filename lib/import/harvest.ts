// Which folders gave runs, and so what has to be said of the files that gave none.
import type { Problem } from './importer';
import type { Stranger } from './refusal';
import type { TreeFolder } from './source/folder';
import type { FileUnit, Reading, Unit } from './units';
import { gatherAlike } from './unread/alike';
import { stemOf } from './unread/neighbours';

const SHOWN_FILES = 5;

const UNREAD_TRACE = 'It looks like a trace in a format that is not known, and was not read.';
const UNREAD_RECORDS = 'It holds records in a format that is not known, and was not read.';
const UNREAD_FILE = 'Its format is not known, and it was not read.';

type FoundStranger = Stranger & { unit: FileUnit };

/** What is said of a file that no importer knows: a refusal, this notice, or nothing. */
type Treatment = 'refuse' | { notice: string } | null;

export class Harvest {
  private readonly withRuns = new Set<TreeFolder>();
  /** Folders in or below which there was a run or a problem, or a file was put to use. */
  private readonly accountedFor = new Set<TreeFolder>();
  /** Folders whose subfolders are trials. */
  private readonly jobs = new Set<TreeFolder | null>();
  /** The files that gave runs, without their extensions. */
  private readonly stems = new Set<string>();
  private readonly unread: Problem[] = [];

  /** A null reading: the unit went into another's runs. */
  note(unit: Unit, reading: Reading | null): void {
    const isRun = reading !== null && 'draft' in reading;
    // Such a notice does not excuse a bundle that gave no run.
    if (reading && !isRun && reading.isOfUnread) return void this.unread.push(reading.problem);
    if (isRun && unit.kind === 'folder') this.jobs.add(unit.folder.parent());
    if (isRun && unit.kind === 'file') this.stems.add(stemOf(unit.path));
    for (let folder: TreeFolder | null = unit.folder; folder; folder = folder.parent()) {
      this.accountedFor.add(folder);
      if (isRun) this.withRuns.add(folder);
    }
  }

  /** The files that looked like traces, and each tree in which nothing did. `formats` says what is read. */
  refusals(tops: readonly TreeFolder[], strangers: readonly FoundStranger[], formats: string): Problem[] {
    const refusal = ({ path, message }: Problem, stranger?: Stranger): Problem => ({
      path,
      message: stranger?.isTooLarge ? message : `${message} ${formats}`,
    });
    if (tops.length === 0) return [refusal({ path: '.', message: 'The bundle holds no files.' })];
    const problems: Problem[] = [];
    for (const stranger of strangers.filter((one) => this.treatmentOf(one) === 'refuse')) {
      const problem = refusal({ path: stranger.unit.path, message: stranger.looks }, stranger);
      problems.push(problem);
      this.note(stranger.unit, { problem });
    }
    for (const top of tops.filter((folder) => !this.accountedFor.has(folder))) {
      const files = top.files();
      const [only] = files.length === 1 ? files : [];
      const stranger = only && strangers.find(({ unit }) => unit.file === only);
      const problem = only
        ? { path: only.path, message: stranger?.looks ?? 'It holds no run.' }
        : noRunIn(top);
      problems.push(refusal(problem, stranger));
    }
    return problems;
  }

  /** What was left unread with no refusal: parts of the files that gave runs, and files beside those. */
  notices(strangers: readonly FoundStranger[]): Problem[] {
    const beside = strangers.flatMap((stranger) => {
      const treatment = this.treatmentOf(stranger);
      return treatment && treatment !== 'refuse'
        ? { path: stranger.unit.path, message: treatment.notice }
        : [];
    });
    return gatherAlike([...this.unread, ...beside]);
  }

  private treatmentOf({ unit, standing, holds, isDirect }: FoundStranger): Treatment {
    if (isDirect) return 'refuse';
    const isOfRun = this.stems.has(stemOf(unit.path));
    if (standing === 'clutter' || (standing === 'bookkeeping' && this.withRuns.has(unit.folder)))
      return holds === 'trace' && !isOfRun ? { notice: UNREAD_TRACE } : null;
    if (standing === 'bookkeeping' || holds === 'trace' || holds === 'broken') return 'refuse';
    if (isOfRun || this.jobs.has(unit.folder)) return holds === 'records' ? { notice: UNREAD_RECORDS } : null;
    return this.liesInJob(unit.folder) ? { notice: UNREAD_FILE } : 'refuse';
  }

  /** Any folder may have been put beside a trial at the top of a bundle, so that is no job here. */
  private liesInJob(folder: TreeFolder): boolean {
    for (let above = folder.parent(); above?.parent(); above = above.parent())
      if (this.jobs.has(above)) return true;
    return false;
  }
}

function noRunIn(top: TreeFolder): Problem {
  const paths = top.files().map(({ path }) => path);
  const rest = paths.length > SHOWN_FILES ? ` and ${paths.length - SHOWN_FILES} more` : '';
  return {
    path: top.label(),
    message: `No run was found in ${paths.slice(0, SHOWN_FILES).join(', ')}${rest}.`,
  };
}
