import type { ReactNode } from "react";
import { Button } from "./button";
import { Untrusted } from "./untrusted";

interface Props {
  /** The words of the button, which say what will be done. */
  deed: string;
  isDangerous?: boolean;
  isBusy: boolean;
  /** Why it cannot be done yet. */
  obstacle?: string | false;
  cancelLabel?: string;
  onCancel: () => void;
  /** A field that stands beside the buttons. */
  children?: ReactNode;
}

/** The last line of a dialog's form: the way out, and the button that submits it. */
export function ConfirmButtons({
  deed,
  isDangerous,
  isBusy,
  obstacle,
  cancelLabel = "Cancel",
  onCancel,
  children,
}: Props): ReactNode {
  const busy = isBusy && "Waiting for Parapet's answer.";
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      {children}
      <div className="flex min-w-0 items-end gap-2">
        <Button unavailable={busy} onClick={onCancel}>
          {cancelLabel}
        </Button>
        <Button
          type="submit"
          variant={isDangerous ? "danger" : "primary"}
          unavailable={busy || obstacle}
          className="h-auto! min-h-7.5 min-w-0 shrink! py-1 whitespace-normal!"
          // The second half of the double click that opened the dialog must not confirm it.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          <span className="line-clamp-2 wrap-anywhere">
            <Untrusted>{deed}</Untrusted>
          </span>
        </Button>
      </div>
    </div>
  );
}

/** What stays in sight under a dialog's fields, however far those scroll. */
export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return <div className="space-y-3 border-t pt-3">{children}</div>;
}
