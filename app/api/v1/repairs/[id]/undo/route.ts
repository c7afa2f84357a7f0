import { HttpError } from '@/lib/http/errors';
import { changeRepair, repairStatusSchema } from '@/lib/http/repairs';
import { route } from '@/lib/http/route';
import { undoRepairMark } from '@/lib/store/repair-standings';

export const POST = route(
  { summary: 'Undo the change that gave a repair this status', role: 'engineer', body: repairStatusSchema },
  ({ project, id, body }) =>
    changeRepair(project, id, async () => {
      if (!(await undoRepairMark(project.id, id, body.status)))
        throw new HttpError(
          409,
          'There is no such change to undo: the status has been changed or put back since.',
        );
    }),
);
