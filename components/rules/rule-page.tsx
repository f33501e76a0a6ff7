"use client";

import { clsx } from "clsx";
import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { CrashBoundary } from "@/components/ui/crash-boundary";
import { statusOf } from "@/lib/client/request";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { HitsScreen } from "./hits-screen";
import { RuleView } from "./rule-view";
import { useRule } from "./use-rule";

/** A rule beside its hits or, on a narrow screen, above them. */
export function RulePage({ id }: { id: string }): ReactNode {
  const router = useRouter();
  const list = withAccount("/rules", useAccount());
  const [openHit] = useQueryState("open");
  const { data, error } = useRule(id);
  const exists = data !== undefined && statusOf(error) !== 404;
  const toList = (
    <Link href={list} className={buttonStyle()}>
      <ArrowLeft />
      All rules
    </Link>
  );
  return (
    <div className="h-full max-lg:overflow-y-auto lg:flex">
      <h1 className="sr-only">Rule</h1>
      <div
        className={clsx(
          "shrink-0 max-lg:border-b lg:w-96 lg:border-r",
          exists && openHit && "max-[1400px]:hidden",
        )}
      >
        <CrashBoundary noun="record">
          <RuleView id={id} controls={toList} onDeleted={() => router.push(list)} />
        </CrashBoundary>
      </div>
      {exists && (
        <div className="h-full min-w-0 flex-1">
          <HitsScreen key={id} rule={id} />
        </div>
      )}
    </div>
  );
}
