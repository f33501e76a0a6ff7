import { clsx } from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { LinkCount } from "./link-count";
import { pagesFor } from "./pages";

export const navigationRow = clsx(
  "flex h-7.5 w-full items-center gap-2.5 rounded-md px-2 text-left text-muted hover:bg-hover hover:text-ink",
  "aria-[current=page]:bg-hover aria-[current=page]:font-medium aria-[current=page]:text-ink",
);

export function PageLinks({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const pages = pagesFor(useMe().permissions);
  const account = useAccount();
  const pathname = usePathname();
  return (
    <ul className="flex-1">
      {pages.map(({ group, label, path, icon: Icon, count }, index) => (
        <li key={path}>
          {group !== pages[index - 1]?.group && (
            <p className="px-2 pt-3 pb-1 text-small font-medium text-muted">{group}</p>
          )}
          <Link
            href={withAccount(path, account)}
            // Pages are rendered for each request, so a prefetch costs two and saves none.
            prefetch={false}
            aria-current={pathname === path || pathname.startsWith(`${path}/`) ? "page" : undefined}
            className={navigationRow}
            onClick={onNavigate}
          >
            <Icon />
            <span className="flex-1">{label}</span>
            {count && <LinkCount {...count} />}
          </Link>
        </li>
      ))}
    </ul>
  );
}
