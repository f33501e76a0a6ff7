import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";

interface Props {
  title: string;
  /** "Link" */
  label: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}

/** Shows a secret once, as Parapet does not store it. */
export function SecretDialog({ title, label, secret, onClose, children }: Props): ReactNode {
  return (
    <Dialog size="medium" title={title} onClose={onClose}>
      <div className="space-y-2">{children}</div>
      <div className="flex items-start gap-2 rounded-md border bg-sunken px-3 py-2">
        <output aria-label={label} className="min-w-0 flex-1 font-mono break-all select-all">
          {secret}
        </output>
        <CopyButton label={label.toLowerCase()} text={secret} />
      </div>
      <div className="flex items-center justify-between gap-3">
        <p className="text-muted">Copy it now: it is not shown again.</p>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
