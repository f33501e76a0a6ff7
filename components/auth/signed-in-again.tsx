"use client";

import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { useMe } from "@/lib/client/me";

/** The last page of a tab that was opened only to sign in again. */
export function SignedInAgain(): ReactNode {
  return (
    <EmptyState icon={CircleCheck} heading="h1" title="You are signed in">
      Close this tab. Those that {useMe().email} had open carry on where they were.
    </EmptyState>
  );
}
