import Link from "next/link";
import type { ReactNode } from "react";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { formatCount } from "@/lib/model/text/words";

interface Props {
  value: number | null;
  /** Why the value may be null. */
  reason: string;
}

/** A count or, if it could not be read, a dash that says why. */
export function Figure({ value, reason }: Props): ReactNode {
  const withVendor = useVendorName();
  if (value !== null) return formatCount(value);
  const why = withVendor(reason);
  return (
    <span role="img" aria-label={why} title={why} className="text-muted">
      —
    </span>
  );
}

interface LinkProps extends Props {
  /** The list that it counts. */
  href: string;
  /** What it counts, for whoever meets the link away from its row and column. */
  meaning: string;
}

/** A count in a table. Zero is quiet, so that the others stand out. */
export function FigureLink({ value, reason, href, meaning }: LinkProps): ReactNode {
  const name = useVendorName()(meaning);
  if (value === null) return <Figure value={value} reason={reason} />;
  return (
    <Link
      href={href}
      prefetch={false}
      aria-label={`${name}: ${formatCount(value)}`}
      className={`inline-block min-w-6 py-0.5 text-right hover:underline ${value === 0 ? "text-muted" : "font-medium text-accent"}`}
    >
      {formatCount(value)}
    </Link>
  );
}
