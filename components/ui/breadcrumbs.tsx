import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { TextLink } from "./text-link";

export function Crumb({ href, children }: { href?: string; children: ReactNode }): ReactNode {
  return (
    <li className="group flex min-w-12 items-center gap-1.5 first:min-w-fit">
      <ChevronRight className="group-first:hidden" />
      <span aria-current={href ? undefined : "page"} className="truncate py-0.5">
        {href ? <TextLink href={href}>{children}</TextLink> : children}
      </span>
    </li>
  );
}

export function Breadcrumbs({ children }: { children: ReactNode }): ReactNode {
  return (
    <nav aria-label="Breadcrumbs" className="shrink-0 border-b px-5 text-muted">
      <ol className="flex h-11 items-center gap-1.5">{children}</ol>
    </nav>
  );
}
