import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { QuoteText } from '@/components/chain/quote-text';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { OutcomeLabel } from '@/components/ui/outcome';
import { SideBadge } from '@/components/ui/side';
import type { PreviewMatch, RulePreview } from '@/lib/jobs/rule-preview';
import { queryString, runHref } from '@/lib/review/run-filter';
import { formatCount, plural } from '@/lib/words/figures';

const MOST_SHOWN = 100;

const EFFECT_WORDS: Record<PreviewMatch['effect'], string> = {
  explains: 'Same side, with this rule as the cause',
  finding: 'Gets a finding',
  outranked: 'A recorded fault, a broken verifier or another rule outranks it',
  reviewed: 'Its review stands',
};

const changesSide = ({ effect, before, after, unexplained }: PreviewMatch): boolean =>
  effect === 'explains' && (unexplained || before !== after);

interface PreviewResultProps {
  preview: RulePreview;
  busy: boolean;
  onMore: () => void;
}

export function PreviewResult({
  preview: { matches, searched, total, next },
  busy,
  onMore,
}: PreviewResultProps): ReactNode {
  const changed = matches.filter(changesSide);
  const passed = matches.filter(({ outcome }) => outcome === 'passed').length;
  const shown = changed.concat(matches.filter((match) => !changesSide(match))).slice(0, MOST_SHOWN);
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 px-4 pb-3">
        <p role="status">
          Matches {formatCount(matches.length)} of{' '}
          {next === null
            ? plural(searched, 'run')
            : `the newest ${formatCount(searched)} of ${plural(total, 'run')}`}
          .{' '}
          {matches.length > 0 && (
            <strong className="font-semibold">
              {plural(changed.length, 'verdict')} would change sides.{' '}
            </strong>
          )}
          {passed > 0 && <span className="text-warn">{formatCount(passed)} passed in spite of it.</span>}
        </p>
        {next !== null && (
          <Button small disabled={busy} onClick={onMore}>
            {busy ? 'Searching…' : 'Search older runs'}
          </Button>
        )}
      </div>
      <ul aria-label="Matching runs" className="relative max-h-112 overflow-y-auto">
        {shown.map((match) => (
          <MatchItem key={match.id} match={match} />
        ))}
        {matches.length > shown.length && (
          <li className="border-t px-4 py-2.5 text-muted">
            And {formatCount(matches.length - shown.length)} more.
          </li>
        )}
      </ul>
    </>
  );
}

function MatchItem({ match }: { match: PreviewMatch }): ReactNode {
  const { id, title, outcome, quote, before, after, unexplained, effect } = match;
  const place = queryString({ span: quote.spanId ?? undefined, artifact: quote.artifact ?? undefined });
  return (
    <li className="border-t px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Link
          href={runHref(id) + place}
          prefetch={false}
          target="_blank"
          className="min-w-0 wrap-anywhere link"
        >
          {title}
        </Link>
        <OutcomeLabel outcome={outcome} />
        <span className="flex items-center gap-1.5 text-xs text-muted sm:ml-auto">
          {!changesSide(match) && EFFECT_WORDS[effect]}
          {before && effect !== 'reviewed' && <SideBadge side={unexplained ? 'unexplained' : before} />}
          {after && changesSide(match) && (
            <>
              <ArrowRight role="img" aria-label="becomes" className="size-3.5" />
              <SideBadge side={after} />
            </>
          )}
        </span>
      </div>
      <QuoteText quote={quote} />
    </li>
  );
}
