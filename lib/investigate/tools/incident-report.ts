import { z } from 'zod';
import type { Attribution } from '@/lib/diagnose/diagnosis';
import { incidentMarkdown } from '@/lib/scores/reports/incident';
import { offsetInput, paged } from '../paging';
import { scopeOf, scopeSchema } from '../selection';
import { shownId } from '../span-ids';
import { Refusal, tool } from '../tool';

export const incidentReport = tool({
  name: 'incident_report',
  description:
    'A cause’s report: what to repair, the evidence, where it struck, and the trials to run again.',
  input: z.object({
    causeId: z.string().max(200).describe('An id from list_causes'),
    ...scopeSchema.shape,
    offset: offsetInput,
  }),
  role: 'viewer',
  async run({ causeId, offset, ...scope }, { casebook, room }) {
    const incident = await casebook.incident(causeId, scopeOf(scope));
    if (!incident) throw new Refusal('No cause has this id among these runs. list_causes gives the ids.');
    // The other tools take ids, so the report gives those and no links.
    const attribution = incident.attribution && withShownIds(incident.attribution);
    const report = incidentMarkdown({ ...incident, attribution }, null);
    return paged([{ heading: 'incident report', text: report }], offset ?? 0, room);
  },
});

function withShownIds(attribution: Attribution): Attribution {
  return {
    ...attribution,
    chain: attribution.chain.map(({ quote, ...link }) => ({
      ...link,
      quote: { ...quote, spanId: quote.spanId && shownId(quote.spanId) },
    })),
    candidates: attribution.candidates.map((candidate) => ({
      ...candidate,
      spanId: shownId(candidate.spanId),
    })),
  };
}
