import { suiteGradingSchema, suiteSchema } from '@/lib/http/gradings';
import { route } from '@/lib/http/route';
import { chooseGrading, hasRunsToGrade, listSuiteGradings } from '@/lib/store/suite-gradings';

export const GET = route(
  { summary: 'List the suites’ choices of score and pass mark', role: 'viewer' },
  async ({ project }) => ({
    gradings: await listSuiteGradings(project.id),
    pending: await hasRunsToGrade(project.id),
  }),
);

export const PUT = route(
  { summary: 'Choose a suite’s score and pass mark', role: 'engineer', body: suiteGradingSchema },
  async ({ acting, body: { suite, ...choice } }) => {
    await chooseGrading(acting, suite, choice);
    return { suite, ...choice };
  },
);

export const DELETE = route(
  { summary: 'Let the source’s own grades count again in a suite', role: 'engineer', query: suiteSchema },
  async ({ acting, query: { suite } }) => {
    await chooseGrading(acting, suite, null);
    return { suite };
  },
);
