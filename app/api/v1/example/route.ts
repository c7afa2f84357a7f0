import { createReadStream } from 'node:fs';
import { examplePath } from '@/lib/bundle/example';
import { route } from '@/lib/http/route';
import { receiveBundle } from '@/lib/store/bundle-receive';

export const POST = route({ summary: 'Upload the example', role: 'engineer', blindSafe: true, status: 202 }, ({ project }) =>
  receiveBundle({ projectId: project.id, name: 'Scripted example', labels: {}, example: true }, createReadStream(examplePath())),
);
