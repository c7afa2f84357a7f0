import type { ReactNode } from 'react';
import { QuoteText } from '@/components/chain/quote-text';
import { useRun } from '@/components/run/run-context';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { questionHref } from '@/lib/review/run-filter';
import { StandingBadge } from './standing-badge';

/** On a run's page: its answers to the questions that are asked across runs. */
export function RunAnswers(): ReactNode {
  const { answers, selection, select } = useRun();
  if (answers.length === 0) return null;
  return (
    <Card flush title="Answers">
      <ul>
        {answers.map(({ question: { id, text }, answer, quote, why, author }) => (
          <li key={id} className="border-t px-4 py-2.5 wrap-anywhere">
            <p className="flex items-start gap-2">
              <StandingBadge standing={answer} />
              <Link href={questionHref(id)} className="font-medium link">
                {text}
              </Link>
            </p>
            <p className="mt-1">
              {why} <span className="text-xs text-muted">by {author}</span>
            </p>
            {quote && (
              <button
                type="button"
                title="Show the quote in its place"
                aria-current={selection?.type === 'answer' && selection.id === id}
                onClick={() => select({ type: 'answer', id })}
                className="block min-h-6 w-full rounded text-left hover:bg-sunken aria-[current=true]:bg-accent-soft"
              >
                <QuoteText quote={quote} />
              </button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
