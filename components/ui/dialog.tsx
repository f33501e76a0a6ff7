import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { use, useLayoutEffect, useState, type KeyboardEventHandler, type ReactNode } from "react";
import { Button, IconButton } from "./button";
import { CrashBoundary } from "./crash-boundary";
import { DialogContext, type CloseGuard } from "./dialog-context";

const box = "inset-x-3 top-[10dvh] floating mx-auto max-h-[80dvh]";
const sizes = {
  small: `${box} max-w-sm`,
  medium: `${box} max-w-lg`,
  large: `${box} max-w-2xl`,
  /** Hides the page. */
  screen: "inset-0 z-50 overflow-y-auto bg-sunken *:shrink-0",
};

interface Props {
  title: string;
  /** Leaves the title to screen readers, and the whole box to the content. */
  bare?: boolean;
  size?: keyof typeof sizes;
  /** Without it, the person cannot close the dialog. */
  onClose?: () => void;
  onKeyDown?: KeyboardEventHandler;
  children: ReactNode;
}

export const whileSending = "Waiting for Parapet's answer.";

/** Guards the dialog around the caller, if there is one. */
export function useCloseGuard(guard: CloseGuard): void {
  const setGuard = use(DialogContext)?.setGuard;
  useLayoutEffect(() => {
    setGuard?.(guard);
    return () => setGuard?.(null);
  }, [guard, setGuard]);
}

export function CancelButton({ children = "Cancel" }: { children?: string }): ReactNode {
  const dialog = use(DialogContext);
  return (
    <Button unavailable={dialog?.guard === "busy" && whileSending} onClick={dialog?.requestClose}>
      {children}
    </Button>
  );
}

/** What has the focus. A menu is about to close, so its button is used instead. */
function findOpener(): Element | null {
  const button = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  return button ? document.getElementById(button) : document.activeElement;
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  bare,
  size = "large",
  onClose,
  onKeyDown,
  children,
}: Props): ReactNode {
  // Radix gives the focus back only to a trigger, and a dialog opened by a key has none.
  const [opener] = useState(findOpener);
  const [guard, setGuard] = useState<CloseGuard>(null);
  const [isAsking, setAsking] = useState(false);

  function requestClose(): void {
    if (guard === null) onClose?.();
    else if (guard === "dirty" && onClose) setAsking(true);
  }

  return (
    <Radix.Root open onOpenChange={requestClose}>
      <Radix.Portal>
        <Radix.Overlay
          className="fixed inset-0 z-50 bg-scrim"
          onMouseDown={(event) => event.preventDefault()}
          // The second half of a double click on what opened it lands here.
          onClick={({ detail }) => detail < 2 && requestClose()}
        />
        <Radix.Content
          aria-describedby={undefined}
          onKeyDown={onKeyDown}
          onPointerDownOutside={(event) => event.preventDefault()}
          // In a dialog over another, the one below takes back the focus that `autoFocus` gave.
          onOpenAutoFocus={(event) => {
            const { target } = event;
            const first = target instanceof Element && target.querySelector("[data-autofocus]");
            if (!(first instanceof HTMLElement)) return;
            event.preventDefault();
            first.focus();
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            const isUnclaimed = document.activeElement === document.body;
            if (isUnclaimed && opener instanceof HTMLElement) opener.focus();
          }}
          className={clsx("fixed flex flex-col outline-none", sizes[size], !bare && "gap-3 p-5")}
        >
          <div className={bare ? "sr-only" : "flex items-start justify-between gap-2"}>
            <Radix.Title className="pt-0.75 text-title font-semibold wrap-anywhere">
              {title}
            </Radix.Title>
            {!bare && (
              <IconButton
                label="Dismiss"
                unavailable={guard === "busy" && whileSending}
                onClick={requestClose}
              >
                <X />
              </IconButton>
            )}
          </div>
          <CrashBoundary noun="dialog" onClose={bare && size !== "screen" ? onClose : undefined}>
            <DialogContext value={{ guard, setGuard, requestClose }}>{children}</DialogContext>
          </CrashBoundary>
        </Radix.Content>
      </Radix.Portal>
      {isAsking && (
        <Dialog size="small" title="Discard what you typed?" onClose={() => setAsking(false)}>
          <div className="flex justify-end gap-2">
            <Button data-autofocus onClick={() => setAsking(false)}>
              Keep editing
            </Button>
            <Button variant="danger" onClick={onClose}>
              Discard
            </Button>
          </div>
        </Dialog>
      )}
    </Radix.Root>
  );
}
