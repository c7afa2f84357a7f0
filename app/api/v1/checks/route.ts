import { route } from '@/lib/http/route';
import { findDiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { loadCheckPrecision } from '@/lib/store/review-figures';

export const GET = route(
  { summary: 'List the checks, with their precision under review', role: 'viewer' },
  async ({ project }) => ({
    diagnosing: (await findDiagnosisBacklog(project)) !== null,
    checks: await loadCheckPrecision(project),
  }),
);
