import { z } from 'zod';
import { JUDGE_NAME } from '@/lib/analysis/analysis';
import { found, HttpError } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { discardOpinion } from '@/lib/jobs/record-analysis';
import { findOpinion, findRunVersion } from '@/lib/store/analyses';
import { storable } from '@/lib/trace/storable';

const query = z.object({ investigator: z.string().overwrite(storable).default(JUDGE_NAME) });

export const GET = route(
  { summary: 'Get the judge’s opinion of a run, or another investigator’s', role: 'viewer', query },
  async ({ project, id, query }) => {
    const { key } = found(await findRunVersion(project.id, id), 'run');
    return { opinion: await findOpinion(key, query.investigator) };
  },
);

export const DELETE = route(
  { summary: 'Discard the judge’s opinion of a run, or another investigator’s', role: 'engineer', query },
  async ({ acting, id, query }) => {
    const version = found(await findRunVersion(acting.projectId, id), 'run');
    if (!(await discardOpinion(acting, version, query.investigator)))
      throw new HttpError(409, 'The run has just changed. Try again.');
    return { opinion: null };
  },
);
