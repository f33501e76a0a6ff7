import { CloudOff, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { EmptyState, Loading } from "./empty-state";
import { Notice } from "./notice";

interface Props<Item> {
  /** "operation" */
  noun: string;
  /** Null if there is no such record, and undefined until that is known. */
  item: Item | null | undefined;
  error: Error | null;
  onRetry: () => unknown;
  /** What to say when there is no such record. */
  absence: { title: string; reason: string };
  /** The line above the title, beside `controls`. */
  caption: (item: Item) => ReactNode;
  controls: ReactNode;
  children: (item: Item) => ReactNode;
}

function Unread<Item>({ noun, item, error, onRetry, absence }: Props<Item>): ReactNode {
  if (item === null) {
    return (
      <EmptyState icon={SearchX} title={absence.title}>
        {absence.reason}
      </EmptyState>
    );
  }
  if (error) {
    const action = <Button onClick={() => void onRetry()}>Try again</Button>;
    return (
      <EmptyState icon={CloudOff} title={`Could not load the ${noun}`} action={action}>
        {error.message}
      </EmptyState>
    );
  }
  return (
    <div className="px-5 py-3">
      <Loading>{`Loading the ${noun}…`}</Loading>
    </div>
  );
}

/** One record, in a side panel or on a page, with every state that its reading can be in. */
export function RecordFrame<Item>(props: Props<Item>): ReactNode {
  const { item, error, caption, controls, children } = props;
  return (
    <div className="flex h-full flex-col">
      <div className="flex items-center gap-2 px-5 pt-2.5 pb-1">
        <div className="flex min-w-0 flex-1 items-center gap-2 text-muted">
          {item && caption(item)}
        </div>
        {controls}
      </div>
      {item ? (
        <div
          role="group"
          aria-label="Details"
          tabIndex={0}
          className="relative min-h-0 flex-1 overflow-x-hidden overflow-y-auto -outline-offset-2"
        >
          {error && (
            <div className="px-5 py-2">
              <Notice tone="warning">This may be out of date. {error.message}</Notice>
            </div>
          )}
          {children(item)}
        </div>
      ) : (
        <Unread {...props} />
      )}
    </div>
  );
}

export function RecordHeading({
  title,
  children,
}: {
  title: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="space-y-2.5 px-5 pb-3.5">
      <h2 className="line-clamp-3 text-title font-semibold wrap-anywhere">{title}</h2>
      {children}
    </div>
  );
}
