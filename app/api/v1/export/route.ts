import { z } from 'zod';
import { BUNDLE_EXTENSION, BUNDLE_MEDIA_TYPE } from '@/lib/export/bundle';
import { download } from '@/lib/http/download';
import { route } from '@/lib/http/route';
import { selectedRunsSchema } from '@/lib/review/selection';
import { exportLabels, exportRegressionSet } from '@/lib/store/review-export';
import { exportBundle, exportCsv } from '@/lib/store/run-export';
import { requireSelection } from '@/lib/store/run-selection';

const FORMS = {
  bundle: [`runs${BUNDLE_EXTENSION}`, BUNDLE_MEDIA_TYPE, exportBundle],
  csv: ['runs.csv', 'text/csv', exportCsv],
  labels: ['labels.jsonl', BUNDLE_MEDIA_TYPE, exportLabels],
  regression: [`regression${BUNDLE_EXTENSION}`, BUNDLE_MEDIA_TYPE, exportRegressionSet],
} as const;

const schema = selectedRunsSchema.extend({
  as: z.enum(['bundle', 'csv', 'labels', 'regression']).default('bundle'),
});

export const GET = route(
  {
    summary: 'Download the matching runs',
    role: 'viewer',
    query: schema,
    gives: [BUNDLE_MEDIA_TYPE, 'text/csv'],
  },
  async ({ project, query: { as, ...filter } }) => {
    await requireSelection(project.id, filter);
    const [name, type, write] = FORMS[as];
    return download(name, type, write(project.id, filter));
  },
);
