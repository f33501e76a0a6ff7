import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { VendorText } from "./vendor-text";

interface Props {
  icon: LucideIcon;
  title: string;
  /** `h1` where this is all that the page holds. */
  heading?: "h1" | "h2";
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  heading: Heading = "h2",
  children,
  action,
}: Props): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-1 px-6 py-20 text-center">
      <Icon className="mb-2 size-6 text-muted" strokeWidth={1.5} />
      <Heading className="text-lead font-semibold">{title}</Heading>
      <p className="text-balance wrap-anywhere text-muted">
        <VendorText>{children}</VendorText>
      </p>
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}

export function Loading({ children }: { children: string }): ReactNode {
  return (
    <p role="status" className="flex items-center gap-2 text-muted">
      <LoaderCircle className="motion-safe:animate-spin" />
      {children}
    </p>
  );
}
