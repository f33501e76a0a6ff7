import { Children, useId, type ReactNode } from "react";
import type { MissingData } from "@/lib/model/lists/list";
import { CrashBoundary } from "./crash-boundary";
import { MissingDataNote } from "./missing-data-note";
import { VendorText } from "./vendor-text";

interface Props {
  title: string;
  /** Beside the title, such as a legend. */
  aside?: ReactNode;
  missing?: MissingData[];
  children: ReactNode;
}

export function DashboardCard({ title, aside, missing = [], children }: Props): ReactNode {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className="flex min-w-0 flex-col gap-1.5 rounded-lg border bg-raised px-3.5 py-3"
    >
      <div className="flex min-h-6 flex-wrap items-center justify-between gap-x-4">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {aside && <div className="flex flex-wrap gap-x-3 text-small text-muted">{aside}</div>}
      </div>
      <MissingDataNote missing={missing} />
      <CrashBoundary noun="card">{children}</CrashBoundary>
    </section>
  );
}

/** A card that crashes while it works out its figures does not take the others down. */
export function Cards({ children }: { children: ReactNode }): ReactNode {
  return Children.map(children, (card) => <CrashBoundary noun="card">{card}</CrashBoundary>);
}

/** Two cards, side by side where there is room. */
export function CardPair({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-3 @4xl:grid-cols-[3fr_2fr]">
      <Cards>{children}</Cards>
    </div>
  );
}

/** A remark on a card's figures. */
export function CardNote({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="text-small wrap-anywhere text-muted">
      <VendorText>{children}</VendorText>
    </p>
  );
}

interface EmptyProps {
  /** False unless everything was read, and there really is nothing. */
  isKnown: boolean;
  children: string;
}

/** Shown in place of a card's rows or its chart. */
export function EmptyCard({ isKnown, children }: EmptyProps): ReactNode {
  return (
    <p className="grid flex-1 place-items-center py-6 text-center text-muted">
      {isKnown ? <VendorText>{children}</VendorText> : "— Not known until it has been read in full"}
    </p>
  );
}
