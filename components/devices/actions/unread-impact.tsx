import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ServerMessage } from "@/components/ui/vendor-text";

interface Props {
  error: Error | null;
  onRetry: () => void;
  onClose: () => void;
}

export function UnreadImpact({ error, onRetry, onClose }: Props): ReactNode {
  return (
    <>
      {error ? (
        <Notice tone="danger">
          Parapet could not read what this would affect, so nothing can be sent.{" "}
          <ServerMessage>{error.message}</ServerMessage>
        </Notice>
      ) : (
        <p role="status" className="py-8 text-center text-muted">
          Reading what this would affect…
        </p>
      )}
      <div className="flex justify-end gap-2 border-t pt-3">
        <Button onClick={onClose}>Cancel</Button>
        {error && <Button onClick={onRetry}>Try again</Button>}
      </div>
    </>
  );
}
