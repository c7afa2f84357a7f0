import { changeRepair, repairStatusSchema } from '@/lib/http/repairs';
import { route } from '@/lib/http/route';
import { markRepair } from '@/lib/store/repair-standings';

export const PATCH = route(
  { summary: 'Set a repair’s status', role: 'engineer', body: repairStatusSchema },
  ({ project, id, body }) => changeRepair(project, id, () => markRepair(project.id, id, body.status)),
);
