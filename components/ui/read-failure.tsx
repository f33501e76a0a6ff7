import type { ReactNode } from "react";
import { Notice } from "./notice";
import { ServerMessage } from "./vendor-text";

interface Props {
  /** "the licences" */
  what: string;
  reason: string | null;
  onRetry: () => unknown;
}

/** Replaces only the part of a page that failed to load. */
export function ReadFailure({ what, reason, onRetry }: Props): ReactNode {
  return (
    <Notice tone="warning">
      <p className="font-medium">Could not load {what}.</p>
      {reason && <ServerMessage>{reason}</ServerMessage>}{" "}
      <button type="button" className="font-medium underline" onClick={() => void onRetry()}>
        Try again
      </button>
    </Notice>
  );
}
