import { clsx } from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { searchPath } from "@/lib/model/record-paths";
import { LinkCount } from "./link-count";
import { tabAt, type NamedTab } from "./tabs";

export interface Tab extends Omit<NamedTab, "permission"> {
  /** The search that it opens on. */
  q?: string;
  /** Where it leads, if it takes more along than the account and a search. */
  href?: string;
}

interface Props {
  label: string;
  tabs: Tab[];
  /** Controls that belong to every tab. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A page in several parts, each with a URL of its own. */
export function PageTabs({ label, tabs, actions, children }: Props): ReactNode {
  const account = useAccount();
  const current = tabAt(tabs, usePathname())?.path;
  return (
    <div className="flex h-full flex-col">
      <div className="flex flex-wrap items-center justify-between gap-x-4 border-b px-5">
        <nav
          aria-label={label}
          className="relative flex flex-wrap gap-x-2.5 max-sm:-mx-2.5 max-sm:grow max-sm:text-small sm:gap-x-5"
        >
          {tabs.map(({ label, path, count, q, href }) => (
            <Link
              key={path}
              href={href ?? (q ? searchPath(path, q, account) : withAccount(path, account))}
              prefetch={false}
              aria-current={current === path ? "page" : undefined}
              className={clsx(
                "flex h-11 shrink-0 items-center gap-1.5 font-medium -outline-offset-2 max-sm:grow max-sm:justify-center",
                current === path
                  ? "shadow-[inset_0_-2px_var(--color-accent)]"
                  : "text-muted hover:text-ink",
              )}
            >
              {label}
              {count && <LinkCount {...count} />}
            </Link>
          ))}
        </nav>
        {actions && <div className="flex gap-2 py-1.5 max-sm:flex-row-reverse">{actions}</div>}
      </div>
      <div className="min-h-0 flex-1">{children}</div>
    </div>
  );
}
