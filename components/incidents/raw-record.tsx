import { useState, type ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Untrusted } from "@/components/ui/untrusted";

export function RawRecord({ raw }: { raw: object }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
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
    </>
  );
}
