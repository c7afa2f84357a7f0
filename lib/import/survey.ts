// A first pass over a bundle, for the things that no run can be given out without knowing:
// which files are a part of another file's run, which outcomes belong to which runs, and which scores go beyond 1.
import type { JoinedReading, OutcomeJoin } from './outcomes/join';
import { examine, isWorthReading, type Stranger } from './refusal';
import { Scales } from './scales';
import type { FileUnit, Reading, Unit, UnitReader } from './units';

/** The first pass keeps its drafts for this much of the source. The rest is read a second time. */
const KEPT_BYTES = 48 * 2 ** 20;

export interface Survey {
  /** The unit's drafts, with their outcomes, and its problems. Nothing for a file that another unit has consumed. */
  readingsOf(unit: Unit): Iterable<JoinedReading>;
  /** Whether the file went into another unit's runs, as a part of one or as their outcomes. */
  isUsed(unit: Unit): boolean;
  /** The files that no importer knows and no run has consumed. */
  strangers(): (Stranger & { unit: FileUnit })[];
}

/** Yields once for each file unit, so that the caller can show progress. */
export function* surveyUnits(
  units: readonly Unit[],
  reader: UnitReader,
  join: OutcomeJoin,
): Generator<void, Survey> {
  const kept = new Map<Unit, Reading[]>();
  const strangers = new Map<Unit, Stranger & { unit: FileUnit }>();
  const isSpent = (unit: Unit): boolean =>
    unit.kind === 'file' && (reader.consumed.has(unit.file) || !isWorthReading(unit.file));
  let room = KEPT_BYTES;
  const scales = new Scales();
  const assumesScale = (unit: Unit): boolean =>
    unit.kind === 'file' && reader.importerOf(unit.file)?.assumesScale === true;
  function* onScale(unit: Unit, readings: Iterable<Reading>): Generator<Reading> {
    for (const reading of readings) {
      const isScaled = 'draft' in reading && assumesScale(unit);
      yield isScaled ? { ...reading, draft: scales.apply(reading.draft, reading.format) } : reading;
    }
  }

  for (const unit of units) {
    if (unit.kind === 'folder') continue;
    yield;
    if (isSpent(unit)) continue;
    const importer = reader.importerOf(unit.file);
    if (!importer) {
      strangers.set(unit, { ...examine(unit.file), unit });
    } else if (importer.grades) {
      const readings = [...reader.read(unit)];
      kept.set(unit, readings);
      join.addOutcomes(unit, readings);
    } else if (units.length === 1 && !(importer.assumesScale && unit.file.size <= room)) {
      // A file alone has no companions, and what `detect` parsed is still there to be read.
      break;
    } else if (unit.file.size <= room) {
      room -= unit.file.size;
      kept.set(unit, [...onScale(unit, reader.read(unit))]);
    } else {
      for (const reading of onScale(unit, reader.read(unit))) void reading;
    }
    reader.release();
  }

  if (join.hasOutcomes()) {
    for (const unit of units) {
      if (isSpent(unit)) join.dropOutcomes(unit);
      else if (!strangers.has(unit) && !join.isTable(unit))
        join.addRuns(unit, onScale(unit, kept.get(unit) ?? reader.read(unit)));
      reader.release();
    }
    join.match();
  }

  return {
    readingsOf(unit) {
      const readings = kept.get(unit);
      kept.delete(unit);
      return isSpent(unit) || strangers.has(unit)
        ? []
        : join.apply(unit, onScale(unit, readings ?? reader.read(unit)));
    },
    isUsed: (unit) => join.isTable(unit) || (unit.kind === 'file' && reader.consumed.has(unit.file)),
    strangers: () => [...strangers.values()].filter(({ unit }) => !isSpent(unit)),
  };
}
