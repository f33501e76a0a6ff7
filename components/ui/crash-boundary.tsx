import { notifyManager, useQueryClient, type Query } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "@/lib/model/problem";
import { Button } from "./button";
import { Untrusted } from "./untrusted";

/** A read that never goes stale, such as an audited look-up, is made only when a person asks. */
function mayRepeat({ observers }: Query): boolean {
  return observers.every(({ options }) => options.staleTime !== Infinity);
}

/** Refetches before it renders again, since the cached response may be the cause. */
export function useFreshRetry(redraw: () => void): () => void {
  const client = useQueryClient();
  return () => {
    client.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
    void client
      .refetchQueries({ type: "active", predicate: mayRepeat })
      // Queued behind the query notifications, or the part would render with the old data.
      .then(() => notifyManager.schedule(redraw));
  };
}

interface Props {
  /** "panel" */
  noun: string;
  /** When it changes, a crashed part renders again. Unlike a key, it remounts no healthy part. */
  resetKey?: string;
  /** For a part whose own close button crashed with it. */
  onClose?: (() => void) | undefined;
  children: ReactNode;
}

function Crashed({
  noun,
  error,
  onClose,
  redraw,
}: Omit<Props, "children"> & { error: unknown; redraw: () => void }): ReactNode {
  return (
    <div role="alert" className="mx-auto flex max-w-md flex-col items-center gap-1 p-6 text-center">
      <TriangleAlert className="mb-2 size-6 text-muted" strokeWidth={1.5} />
      <p className="text-lead font-semibold">This {noun} could not be shown</p>
      <p className="text-muted">The rest still works. If it happens again, reload the page.</p>
      <p className="line-clamp-3 font-mono text-small wrap-anywhere text-muted">
        <Untrusted>{messageOf(error)}</Untrusted>
      </p>
      <div className="mt-3 flex gap-2">
        <Button onClick={useFreshRetry(redraw)}>Try again</Button>
        {onClose && <Button onClick={onClose}>Close</Button>}
      </div>
    </div>
  );
}

interface State {
  crash: { error: unknown } | null;
  resetKey: string | undefined;
}

/** Keeps a crash to the part in which it happened. */
export class CrashBoundary extends Component<Props, State> {
  override state: State = { crash: null, resetKey: this.props.resetKey };

  static getDerivedStateFromError(error: unknown): Partial<State> {
    return { crash: { error } };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { crash: null, resetKey };
  }

  override render(): ReactNode {
    const { children, ...props } = this.props;
    const { crash } = this.state;
    if (!crash) return children;
    return <Crashed {...props} {...crash} redraw={() => this.setState({ crash: null })} />;
  }
}
