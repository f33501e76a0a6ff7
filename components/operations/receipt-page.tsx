"use client";

import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { Receipt } from "./receipt";

export function ReceiptPage({ id }: { id: string }): ReactNode {
  const toList = (
    <Link href={withAccount("/operations", useAccount())} className={buttonStyle()}>
      <ArrowLeft />
      All operations
    </Link>
  );
  return (
    <div className="mx-auto h-full max-w-4xl min-[1100px]:border-x">
      <h1 className="sr-only">Receipt</h1>
      <Receipt id={id} controls={toList} />
    </div>
  );
}
