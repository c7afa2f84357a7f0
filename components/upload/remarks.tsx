// What an upload has to say of its files: those that it refused, and what to know of those that it did not.
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import type { Problem } from '@/lib/import/importer';
import type { Bundle } from '@/lib/store/bundles';
import { plural } from '@/lib/words/figures';

export function Refusals({ bundle: { problems, runs } }: { bundle: Bundle }): ReactNode {
  const description =
    runs > 0
      ? `${plural(problems.length, 'file')} could not be read. The rest came in.`
      : 'No run could be read.';
  return <Remarks title="Refused files" description={description} remarks={problems} />;
}

export function Notices({ bundle: { notices } }: { bundle: Bundle }): ReactNode {
  return (
    <Remarks
      title="Notices"
      description="These files were not refused, but what is said here may bear on the results."
      remarks={notices}
    />
  );
}

interface RemarksProps {
  title: string;
  description: string;
  remarks: Problem[];
}

function Remarks({ title, description, remarks }: RemarksProps): ReactNode {
  if (remarks.length === 0) return null;
  return (
    <Card flush title={title} description={description} className="lg:col-span-2">
      <ul aria-label={title} tabIndex={0} className="max-h-80 divide-y overflow-y-auto border-t">
        {remarks.map(({ path, message }, index) => (
          <li key={index} className="px-4 py-2 wrap-anywhere">
            <p className="font-mono text-xs font-medium text-warn">{path}</p>
            <p>{message}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
