import { ChevronDown, ChevronUp, Maximize2, X } from "lucide-react";
import Link from "next/link";
import { useEffect, useRef, type ReactNode } from "react";
import { buttonStyle, IconButton } from "@/components/ui/button";
import { CrashBoundary } from "@/components/ui/crash-boundary";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { AccountInView } from "@/lib/client/use-vendor-name";
import { formatCount } from "@/lib/model/text/words";
import type { RowCursor } from "./use-row-cursor";

interface ControlsProps {
  cursor: RowCursor;
  /** How many rows there are to step through, loaded or not. */
  length: number;
  fullPage: string | undefined;
}

export function PanelControls({ cursor, length, fullPage }: ControlsProps): ReactNode {
  const { index, moveTo, dismiss } = cursor;
  return (
    <div className="-mr-2 flex shrink-0 items-center text-muted">
      {index !== -1 && (
        <span className="mr-1.5">
          {formatCount(index + 1)} of {formatCount(length)}
        </span>
      )}
      <IconButton
        label="Previous"
        aria-keyshortcuts="k"
        unavailable={index < 1 && "There is none before this one."}
        onClick={() => moveTo(index - 1)}
      >
        <ChevronUp />
      </IconButton>
      <IconButton
        label="Next"
        aria-keyshortcuts="j"
        unavailable={index + 1 >= length && "There is none after this one."}
        onClick={() => moveTo(index + 1)}
      >
        <ChevronDown />
      </IconButton>
      {fullPage && (
        <Link
          href={fullPage}
          prefetch={false}
          aria-label="Full page"
          title="Full page"
          className={buttonStyle("icon")}
        >
          <Maximize2 />
        </Link>
      )}
      <IconButton label="Back to the list" aria-keyshortcuts="Escape" onClick={dismiss}>
        <X />
      </IconButton>
    </div>
  );
}

interface Props {
  label: string;
  recordKey: string;
  account: string | undefined;
  onDismiss: () => void;
  children: ReactNode;
}

/** Beside the list where there is room, and in its place where there is not. */
export function SidePanel({ label, recordKey, account, onDismiss, children }: Props): ReactNode {
  const panel = useRef<HTMLElement>(null);
  useHotkeys({ Escape: onDismiss });
  useEffect(() => {
    if (!panel.current?.contains(document.activeElement)) panel.current?.focus();
  }, [recordKey]);
  return (
    <section
      ref={panel}
      aria-label={label}
      tabIndex={-1}
      className="shrink-0 bg-page outline-none max-lg:absolute max-lg:inset-0 lg:w-[clamp(26rem,35vw,42rem)] lg:border-l"
    >
      <CrashBoundary noun="panel" resetKey={recordKey} onClose={onDismiss}>
        <AccountInView value={account}>{children}</AccountInView>
      </CrashBoundary>
    </section>
  );
}
