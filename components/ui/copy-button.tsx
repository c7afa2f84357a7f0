'use client';

import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from './button';

const NOTICE_MS = 1500;

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const [notice, setNotice] = useState<'Copied' | 'The browser refused to copy' | null>(null);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setNotice('Copied');
    } catch {
      // Browsers give the clipboard only to HTTPS and loopback pages.
      setNotice('The browser refused to copy');
    }
    setTimeout(() => setNotice(null), NOTICE_MS);
  };
  return (
    <Button
      small
      variant="quiet"
      data-copy
      aria-label={label}
      title={label}
      onClick={() => void copy()}
      className="-mr-1.5"
    >
      <span aria-live="polite" className="empty:hidden">
        {notice}
      </span>
      {notice === 'Copied' ? <Check aria-hidden /> : <Copy aria-hidden />}
    </Button>
  );
}
