import { ChevronRight, Waypoints } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { RecordKey } from "@/lib/model/lists/list";
import { casePath } from "@/lib/model/record-paths";
import { Untrusted } from "./untrusted";

/** Leads from a record to the case that it is part of, with or without that case's title. */
export function CaseLink({ account, id, title }: RecordKey & { title?: string }): ReactNode {
  return (
    <Link
      href={withAccount(casePath({ account, id }), useAccount())}
      prefetch={false}
      className="flex h-9 items-center gap-2 rounded-lg border border-accent/30 bg-accent-soft px-3 text-accent hover:border-accent"
    >
      <Waypoints />
      <span className="shrink-0 font-medium">Part of case {id}</span>{" "}
      <span className="flex-1 truncate text-ink">{title && <Untrusted>{title}</Untrusted>}</span>
      <ChevronRight />
    </Link>
  );
}
