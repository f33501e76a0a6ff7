"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { useCan, useMe } from "@/lib/client/me";
import { roleDescriptions, type Permission } from "@/lib/model/people/people";

/** Explains a refusal in place of a page of errors. The API is what enforces it. */
export function Permitted({ to, children }: { to: Permission; children: ReactNode }): ReactNode {
  const { label } = roleDescriptions[useMe().role];
  if (useCan(to)) return children;
  return (
    <EmptyState icon={Lock} heading="h1" title="You cannot open this page">
      The {label} role does not include it. If you need it, ask an admin for another role.
    </EmptyState>
  );
}
