import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useState, type ReactNode } from "react";
import { IconButton } from "./button";

interface Props {
  title: string;
  /** Leaves the title to screen readers, and the whole box to the content. */
  bare?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, bare, onClose, children }: Props): ReactNode {
  // Radix gives the focus back only to a trigger, and a dialog opened by a key has none.
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            const isUnclaimed = document.activeElement === document.body;
            if (isUnclaimed && opener instanceof HTMLElement) opener.focus();
          }}
          className={clsx(
            "fixed inset-x-3 top-[10dvh] floating mx-auto flex max-h-[80dvh] max-w-2xl flex-col outline-none",
            !bare && "gap-3 p-5",
          )}
        >
          <div className={bare ? "sr-only" : "flex items-center justify-between"}>
            <Radix.Title className="text-title font-semibold">{title}</Radix.Title>
            {!bare && (
              <IconButton label="Dismiss" onClick={onClose}>
                <X />
              </IconButton>
            )}
          </div>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
