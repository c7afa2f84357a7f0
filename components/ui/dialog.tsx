'use client';

import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { Button } from './button';
import { ignoreHeldEnter } from './repeats';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. The browser traps the focus and handles Escape. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      onKeyDownCapture={ignoreHeldEnter}
      className="m-auto w-[min(34rem,calc(100vw-1.5rem))] rounded-xl border bg-surface p-5 text-left text-ink shadow-xl backdrop:bg-black/45"
    >
      <h2 id={titleId} className="mb-3 pr-8 text-base font-semibold wrap-anywhere">
        {title}
      </h2>
      {children}
      <Button variant="quiet" small aria-label="Close" onClick={onClose} className="absolute top-4 right-3">
        <X aria-hidden />
      </Button>
    </dialog>
  );
}
