"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Brand } from "@/components/ui/brand";
import { buttonStyle } from "@/components/ui/button";
import { ConnectionForm } from "./connection-form";

/** The step after the first admin is created. */
export function FirstConnection(): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-5 bg-sunken px-4 pt-[6dvh] pb-8">
      <Brand />
      <div className="w-full max-w-3xl space-y-3 rounded-xl border bg-raised p-6">
        <h1 className="text-title font-semibold">Connect an account</h1>
        <ConnectionForm onSaved={() => location.replace("/")}>
          <Link href="/" prefetch={false} className={buttonStyle()}>
            Skip for now
          </Link>
        </ConnectionForm>
      </div>
    </main>
  );
}
