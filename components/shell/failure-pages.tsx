"use client";

import { CloudOff, SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button, buttonStyle } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export function NotFoundPage(): ReactNode {
  const action = (
    <Link href="/" className={buttonStyle()}>
      Go to the start page
    </Link>
  );
  return (
    <main>
      <EmptyState icon={SearchX} heading="h1" title="There is no such page" action={action}>
        Check the address. The link may be incomplete.
      </EmptyState>
    </main>
  );
}

export function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const action = <Button onClick={() => location.reload()}>Try again</Button>;
  return (
    <main>
      <EmptyState icon={CloudOff} heading="h1" title="This page could not be shown" action={action}>
        Your drafts are kept. If it happens again, an admin can run <code>parapet doctor</code>
        {error.digest && ` and look for ${error.digest} in the log`}.
      </EmptyState>
    </main>
  );
}
