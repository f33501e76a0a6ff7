"use client";

import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { RecordKey } from "@/lib/model/list";
import { IncidentView } from "./incident-view";

export function IncidentPage(record: RecordKey): ReactNode {
  const toQueue = (
    <Link href={withAccount("/incidents", useAccount())} className={buttonStyle()}>
      <ArrowLeft />
      Queue
    </Link>
  );
  return (
    <div className="mx-auto h-full max-w-4xl min-[1100px]:border-x">
      <h1 className="sr-only">Incident</h1>
      <IncidentView record={record} controls={toQueue} />
    </div>
  );
}
