import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { ScrollRegion } from '@/components/ui/page';
import { runsHref } from '@/lib/review/run-filter';
import type { FolderSummary } from '@/lib/store/bundle-folders';
import { formatCount, UNKNOWN } from '@/lib/words/figures';
import { OUTCOME_NAMES } from '@/lib/words/names';

const COUNTS = ['runs', 'passed', 'failed', 'errored'] as const;

export function FolderTable({
  bundleId,
  folders,
}: {
  bundleId: string;
  folders: FolderSummary[];
}): ReactNode {
  return (
    <Card
      flush
      title="By folder"
      description="The mean is over runs. An errored run counts as 0."
      className="lg:col-span-2"
    >
      <ScrollRegion label="Runs by folder">
        <table className="data-table whitespace-nowrap">
          <thead>
            <tr>
              <th>Folder</th>
              <th>Harness</th>
              <th>Model</th>
              {COUNTS.map((count) => (
                <th key={count} className="text-right">
                  {count === 'runs' ? 'Runs' : OUTCOME_NAMES[count]}
                </th>
              ))}
              <th className="text-right">Mean score</th>
            </tr>
          </thead>
          <tbody>
            {folders.map((row) => (
              <tr key={row.folder}>
                <td className="font-mono text-xs">{row.folder || '.'}</td>
                <td>{row.harness ?? UNKNOWN}</td>
                <td>{row.model ?? UNKNOWN}</td>
                {COUNTS.map((count) => (
                  <td key={count} className="text-right">
                    {row[count] === 0 ? (
                      <span className="text-muted">0</span>
                    ) : (
                      <Link
                        className="link"
                        href={runsHref({
                          bundle: bundleId,
                          folder: row.folder,
                          outcome: count === 'runs' ? undefined : count,
                        })}
                      >
                        {formatCount(row[count])}
                      </Link>
                    )}
                  </td>
                ))}
                <td className="text-right">{row.meanScore?.toFixed(4) ?? UNKNOWN}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
    </Card>
  );
}
