import { clsx } from "clsx";
import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { buttonStyle } from "./button";
import { CrashBoundary } from "./crash-boundary";

interface Props {
  title: string;
  list: { label: string; path: string };
  /** For a view that has a second column. */
  wide?: boolean;
  /** The record's view. It places `controls`, which lead back to the list. */
  children: (controls: ReactNode) => ReactNode;
}

/** What a side panel shows, on a page of its own. */
export function RecordPage({ title, list, wide, children }: Props): ReactNode {
  const toList = (
    <Link href={withAccount(list.path, useAccount())} className={buttonStyle()}>
      <ArrowLeft />
      {list.label}
    </Link>
  );
  return (
    <div
      className={clsx(
        "mx-auto h-full",
        wide ? "max-w-7xl min-[1484px]:border-x" : "max-w-4xl min-[1100px]:border-x",
      )}
    >
      <h1 className="sr-only">{title}</h1>
      <CrashBoundary noun="record">{children(toList)}</CrashBoundary>
    </div>
  );
}
