import { Upload } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNote } from '@/components/ui/error-note';
import { ChangeDialog } from './change-dialog';

/** The server takes no larger body. */
const MOST_BYTES = 1_000_000;

/** Replaces all rules with a file's, after a preview. */
export function RuleFileButton(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<{ name: string; content: unknown } | null>(null);
  const close = (): void => setChosen(null);

  async function read(file: File): Promise<void> {
    const content: unknown =
      file.size > MOST_BYTES ? null : await new Response(file).json().catch(() => null);
    setChosen({ name: file.name, content });
  }

  return (
    <>
      <Button onClick={() => input.current?.click()}>
        <Upload aria-hidden />
        Load a file
      </Button>
      <input
        ref={input}
        type="file"
        accept=".json"
        hidden
        aria-label="File of rules"
        onChange={({ target }) => {
          if (target.files?.[0]) void read(target.files[0]);
          target.value = '';
        }}
      />
      {chosen?.content === null && (
        <Dialog title={chosen.name} onClose={close}>
          <ErrorNote error="A file of rules is JSON, of 1 MB at most. This one is not." />
        </Dialog>
      )}
      {chosen && chosen.content !== null && (
        <ChangeDialog
          title={`Replace all rules with those of ${chosen.name}?`}
          call={['PUT', '/api/v1/rules/file']}
          previewPath="/api/v1/rules/file/preview"
          body={chosen.content}
          action="Replace the rules"
          onClose={close}
        />
      )}
    </>
  );
}
