import { currentSettings } from '@/lib/settings/settings';

/** What a link for other people starts with. */
export function publicOrigin({ url, headers }: Request): string {
  // Next puts its own idea of the host in the URL. The headers have the one that the caller reached.
  const { protocol, host } = new URL(url);
  return (
    currentSettings().publicUrl ?? headers.get('origin') ?? `${protocol}//${headers.get('host') ?? host}`
  );
}
