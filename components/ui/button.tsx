import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { ignoreFurtherClicks, ignoreHeldEnter } from './repeats';

const VARIANTS = {
  primary: 'border-ink bg-ink text-surface hover:opacity-85',
  secondary: 'border-line-strong bg-surface hover:bg-sunken',
  quiet: 'border-transparent text-muted hover:bg-sunken hover:text-ink',
  danger: 'border-bad bg-bad text-surface hover:opacity-85',
};

export type ButtonVariant = keyof typeof VARIANTS;

/** A button's look, for links that act as one. */
export function buttonClass(variant: ButtonVariant = 'secondary', small = false): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap',
    'disabled:pointer-events-none disabled:opacity-50 [&_svg]:size-3.5 [&_svg]:shrink-0',
    small ? 'h-7 px-2 text-xs' : 'h-8 px-3 text-sm',
    VARIANTS[variant],
  );
}

interface ButtonProps extends ComponentProps<'button'> {
  variant?: ButtonVariant;
  small?: boolean;
  /** For a button that decides: a double click presses it once, and not at all if it began on something else. */
  once?: boolean;
}

export function Button({ variant, small, once, className, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(buttonClass(variant, small), className)}
      onClickCapture={once ? ignoreFurtherClicks : undefined}
      onKeyDownCapture={ignoreHeldEnter}
      {...rest}
    />
  );
}
