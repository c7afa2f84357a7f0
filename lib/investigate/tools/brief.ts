import { z } from 'zod';
import { endingPart } from '../brief/ending';
import { failedChecksPart } from '../brief/failed-checks';
import { filesPart, patchPart } from '../brief/files';
import { foundPart } from '../brief/found';
import { missingPart } from '../brief/missing';
import { namesPart } from '../brief/names';
import { stepsPart } from '../brief/steps';
import { taskPart } from '../brief/task';
import { fitted } from '../part';
import { requireCase, runIdInput, tool } from '../tool';

const NOTE =
  '[id] is a span: read_steps shows it whole, and with from and to the steps left out between two. {path} is an artifact, for read_artifact. read_file shows a written file. […n…] marks n characters cut.';

export const brief = tool({
  name: 'brief',
  description:
    'Start here. One run on a page: the task, each failed check with its source, how it ended, what the checks found, what evidence is missing, and a digest of the steps.',
  input: z.object({ runId: runIdInput }),
  role: 'viewer',
  async run({ runId }, { casebook, room }) {
    const opened = await requireCase(casebook, runId);
    const { view } = opened;
    const parts = [
      namesPart(view),
      taskPart(view),
      failedChecksPart(view),
      endingPart(view),
      foundPart(opened),
      missingPart(view),
      filesPart(view),
      patchPart(view),
      stepsPart(opened),
    ];
    return { data: fitted(parts, room), note: NOTE };
  },
});
