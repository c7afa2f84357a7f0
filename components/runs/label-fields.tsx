import type { ReactNode } from 'react';
import { knownNames, NAME_FIELDS } from '@/lib/trace/names';
import type { RunLabels } from '@/lib/trace/run';

export const FIELD_NAMES = { suite: 'Suite', harness: 'Harness', model: 'Model' } as const;

interface LabelFieldsProps {
  labels: RunLabels;
  placeholder: string;
  onChange: (labels: RunLabels) => void;
}

export function LabelFields({ labels, placeholder, onChange }: LabelFieldsProps): ReactNode {
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      {NAME_FIELDS.map((field) => (
        <label key={field} className="grid gap-1 text-xs font-medium">
          {FIELD_NAMES[field]}
          <input
            className="field font-normal"
            maxLength={200}
            placeholder={placeholder}
            value={labels[field] ?? ''}
            onChange={({ target }) => onChange({ ...labels, [field]: target.value })}
          />
        </label>
      ))}
    </div>
  );
}

export function filledLabels(labels: RunLabels): RunLabels {
  return knownNames((field) => labels[field]?.trim());
}
