import { route } from '@/lib/http/route';
import { countOriginals, discardOriginals } from '@/lib/store/originals';

export const GET = route(
  {
    summary: 'Count the uploads and live traces that are stored unredacted',
    role: 'viewer',
    blindSafe: true,
  },
  ({ project }) => countOriginals(project.id),
);

export const DELETE = route(
  { summary: 'Discard all originals, and keep their runs', role: 'admin', blindSafe: true, status: 202 },
  async ({ project, acting }) => {
    await discardOriginals(acting);
    return countOriginals(project.id);
  },
);
