import type { ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Anchor } from '@/components/ui/link';
import { ScrollRegion } from '@/components/ui/page';
import { headingAnchor } from '@/lib/scores/figures/figure';

const ELEMENTS: Components = {
  h1: ({ children }) => <h1 className="text-xl font-semibold tracking-tight">{children}</h1>,
  h2: ({ children }) => (
    <h2
      id={headingAnchor(String(children))}
      className="mt-8 scroll-mt-16 text-base font-semibold target:text-accent"
    >
      {children}
    </h2>
  ),
  ul: ({ children }) => <ul className="list-disc space-y-1 pl-5">{children}</ul>,
  // The other docs are files of the package, not pages, so only links within this one can be followed.
  a: ({ href, children }) =>
    href?.startsWith('#') ? (
      <Anchor href={href} className="link">
        {children}
      </Anchor>
    ) : (
      children
    ),
  code: ({ children }) => <code className="font-mono text-xs">{children}</code>,
  pre: ({ children }) => (
    <pre className="rounded-md bg-sunken p-3 wrap-anywhere whitespace-pre-wrap">{children}</pre>
  ),
  table: ({ children }) => (
    <ScrollRegion label="Table">
      <table className="data-table">{children}</table>
    </ScrollRegion>
  ),
};

export function Definitions({ markdown }: { markdown: string }): ReactNode {
  return (
    <article className="mx-auto max-w-3xl space-y-2 leading-relaxed">
      <Markdown remarkPlugins={[remarkGfm]} components={ELEMENTS}>
        {markdown}
      </Markdown>
    </article>
  );
}
