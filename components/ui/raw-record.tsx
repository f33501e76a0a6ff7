import { useState, type ReactNode } from "react";
import { CopyButton } from "./copy-button";
import { Dialog } from "./dialog";
import { Untrusted } from "./untrusted";

interface Props {
  noun: string;
  id: string;
  raw: object;
}

/** The foot of a record: its id, and the way to what the upstream sent. */
export function RawRecord({ noun, id, raw }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="flex items-center gap-1 border-t px-5 py-2.5 text-muted">
      <span className="truncate font-mono text-small">
        <Untrusted>{id}</Untrusted>
      </span>
      <CopyButton label={`${noun} id`} text={id} />
      <button
        type="button"
        className="ml-auto shrink-0 rounded-sm py-0.5 text-accent hover:underline"
        onClick={() => setOpen(true)}
      >
        Raw record
      </button>
      {isOpen && (
        <Dialog title="Raw record" onClose={() => setOpen(false)}>
          <pre
            tabIndex={0}
            className="overflow-y-auto rounded-md bg-sunken p-3 text-small/5 wrap-anywhere whitespace-pre-wrap"
          >
            <Untrusted>{JSON.stringify(raw, null, 2)}</Untrusted>
          </pre>
        </Dialog>
      )}
    </div>
  );
}
