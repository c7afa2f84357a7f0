// lm-eval writes a document's row once for each filter, with the same responses and that filter's metrics.
import { digest } from '@/lib/trace/digest';
import { jsonText } from '../json';
import { figuresIn, nested, without } from '../rows';
import { asString, type JsonObject } from '../values';

export interface Figure {
  metric: string;
  filter: string;
  value: number;
}

export interface Document {
  row: JsonObject;
  /** What each filter took from the responses. */
  answers: Map<string, unknown>;
  figures: Figure[];
}

const NO_FILTER = 'none';

/** As the results file spells it, but for the filter that does nothing. */
export function scoreName({ metric, filter }: Figure): string {
  return filter === NO_FILTER ? metric : `${metric},${filter}`;
}

/** Older rows do not name their filter: they come in the order of `filters`, where that is known. */
export function documentsOf(rows: Iterable<JsonObject>, filters: readonly (string | null)[]): Document[] {
  const documents: Document[] = [];
  const attempts = new Map<string, Document[]>();
  for (const row of rows) {
    const key = digest(jsonText([row.doc_id, row.doc_hash, row.resps]));
    const known = attempts.get(key) ?? [];
    const named = asString(row.filter);
    // A filter that comes again is another attempt at the document.
    let document = known.find(({ answers }) => named === null || !answers.has(named));
    if (!document) {
      document = { row, answers: new Map(), figures: [] };
      documents.push(document);
      attempts.set(key, [...known, document]);
    }
    const place = document.answers.size;
    const filter = named ?? filters[place] ?? (place === 0 ? NO_FILTER : `filter ${place + 1}`);
    document.answers.set(filter, nested(row.filtered_resps));
    const listed = nested(row.metrics);
    for (const { name, value } of figuresIn(without(row, ['doc_id', 'target']))) {
      if (value !== null && (!Array.isArray(listed) || listed.includes(name)))
        document.figures.push({ metric: name, filter, value });
    }
  }
  return documents;
}
