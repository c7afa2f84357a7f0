'use client';

import { usePathname, useSearchParams } from 'next/navigation';
import { useId, useOptimistic, useTransition, type ReactNode } from 'react';
import { useRouter } from '@/components/ui/use-router';

export interface Choice {
  label: string;
  value: string;
  group?: string;
}

interface QuerySelectProps {
  label: string;
  /** The URL parameter that holds the choice. */
  name: string;
  value: string;
  choices: readonly Choice[];
  className?: string;
}

/** A choice that lives in the URL. */
export function QuerySelect({
  label,
  name,
  value,
  choices,
  className = 'max-w-72',
}: QuerySelectProps): ReactNode {
  const [router, path, search, id] = [useRouter(), usePathname(), useSearchParams(), useId()];
  const [shown, show] = useOptimistic(value);
  const [, startTransition] = useTransition();

  const choose = (chosen: string): void => {
    const next = new URLSearchParams(search);
    next.set(name, chosen);
    next.delete('cursor');
    startTransition(() => {
      show(chosen);
      router.push(`${path}?${next.toString()}`);
    });
  };
  const options = (group: string | undefined): ReactNode =>
    choices
      .filter((choice) => choice.group === group)
      .map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ));

  return (
    <div className={`flex min-w-0 items-center gap-2 ${className}`}>
      <label htmlFor={id} className="shrink-0 text-muted">
        {label}
      </label>
      <select
        id={id}
        className="field flex-1 truncate"
        value={shown}
        onChange={(event) => choose(event.target.value)}
      >
        {options(undefined)}
        {[...new Set(choices.flatMap((choice) => choice.group ?? []))].map((group) => (
          <optgroup key={group} label={group}>
            {options(group)}
          </optgroup>
        ))}
      </select>
    </div>
  );
}
