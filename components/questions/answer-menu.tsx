import type { ReactNode } from 'react';
import { Dropdown } from '@/components/ui/dropdown';
import { answerTerm, STANDING_NAMES, STANDINGS } from '@/lib/analysis/standing';
import type { NamedQuestion } from '@/lib/store/answers';

interface AnswerMenuProps {
  questions: NamedQuestion[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** The runs table's filter by answers. */
export function AnswerMenu({ questions, chosen, onChange }: AnswerMenuProps): ReactNode {
  function toggle(id: string, term: string): void {
    // The bare id takes all the question's runs, and would hide the choice.
    const others = chosen.filter((other) => other !== term && other !== id);
    onChange(chosen.includes(term) ? others : [...others, term]);
  }
  return (
    <Dropdown label="Answer" active={chosen.length > 0}>
      <div className="max-h-80 overflow-y-auto">
        {questions.map(({ id, text }) => (
          <div key={id} role="group" aria-label={text} className="px-2 py-1.5">
            <p className="line-clamp-2 font-medium wrap-anywhere" title={text}>
              {text}
            </p>
            <div className="flex flex-wrap gap-x-3">
              {STANDINGS.map((standing) => (
                <label key={standing} className="flex min-h-6 cursor-pointer items-center gap-1.5">
                  <input
                    type="checkbox"
                    className="accent-accent"
                    checked={chosen.includes(answerTerm(id, standing))}
                    onChange={() => toggle(id, answerTerm(id, standing))}
                  />
                  {STANDING_NAMES[standing]}
                </label>
              ))}
            </div>
          </div>
        ))}
      </div>
    </Dropdown>
  );
}
