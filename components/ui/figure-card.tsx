import { clsx } from "clsx";
import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { MissingData } from "@/lib/model/lists/list";
import { Figure } from "./figure";
import { useMissingDataReason } from "./missing-data-note";

interface Props {
  label: string;
  /** Before the label. */
  mark?: ReactNode;
  value: number | null;
  /** The class of its colour, if it calls for attention. */
  colour?: string | undefined;
  href: string;
  missing: MissingData[];
  children?: ReactNode;
}

/** One big number. The whole card opens the list that it counts. */
export function FigureCard({
  label,
  mark,
  value,
  colour,
  href,
  missing,
  children,
}: Props): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className="relative min-w-0 rounded-lg border bg-raised px-3.5 py-3 hover:border-edge"
    >
      <Link href={href} prefetch={false} className="block after:absolute after:inset-0">
        <span className="flex items-center gap-2 text-muted">
          {mark}
          <span className="flex-1 truncate @max-md:text-small/5">{label}</span>
          <ArrowRight className="@max-md:hidden" />
        </span>
        <span className={clsx("mt-1 block text-display font-semibold", colour)}>
          <Figure value={value} reason={useMissingDataReason(missing)} />
        </span>
      </Link>
      {children}
    </div>
  );
}
