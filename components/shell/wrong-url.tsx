"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { use, type ReactNode } from "react";
import { Button, buttonStyle } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { SearchEverywhere } from "@/components/ui/findable";
import { MeContext } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { recognise } from "@/lib/model/search/recognise";
import { nearestDestination } from "./destinations";
import { startPath } from "./pages";

/** For someone who is not signed in. */
function NotFoundPage(): ReactNode {
  const action = (
    <a href="/" className={buttonStyle()}>
      Go to the start page
    </a>
  );
  return (
    <main>
      <EmptyState icon={SearchX} heading="h1" title="There is no such page" action={action}>
        Check the address. The link may be incomplete.
      </EmptyState>
    </main>
  );
}

/** Offers the page that was probably meant, and a search for any id or hash in the address. */
export function WrongUrl(): ReactNode {
  const me = use(MeContext);
  const search = use(SearchEverywhere);
  const path = usePathname();
  const account = useAccount();
  if (!me || !search) return <NotFoundPage />;

  const nearest = nearestDestination(path, me.permissions);
  const sought = path
    .split("/")
    .map(recognise)
    .findLast(({ kind }) => kind !== "text");
  const actions = (
    <div className="flex flex-wrap justify-center gap-2">
      <Link
        href={withAccount(nearest?.path ?? startPath(me.permissions), account)}
        className={buttonStyle("primary")}
      >
        Go to {nearest?.label ?? "the start page"}
      </Link>
      <Button onClick={() => search(sought?.value ?? "")}>
        {sought ? `Search for its ${sought.kind === "id" ? "id" : "value"}` : "Search"}
      </Button>
    </div>
  );
  return (
    <EmptyState icon={SearchX} heading="h1" title="There is no such page" action={actions}>
      <code className="line-clamp-2 text-small/5">{path}</code>
      The link may be mistyped or incomplete.
    </EmptyState>
  );
}
