import { clsx } from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { formatCount } from "@/lib/model/words";
import { pagesFor, type Page } from "./pages";

export const navigationRow = clsx(
  "flex h-7.5 w-full items-center gap-2.5 rounded-md px-2 text-left text-muted hover:bg-hover hover:text-ink",
  "aria-[current=page]:bg-hover aria-[current=page]:font-medium aria-[current=page]:text-ink",
);

function Count({ route, q, meaning, callsOn }: NonNullable<Page["count"]>): ReactNode {
  const query = { q, account: useAccount(), limit: 1 };
  const { data, error } = useApiQuery(route, { query }, { follows: route.list.name });
  if (error) return <span title={error.message}>—</span>;
  if (!data || (callsOn && data.total === 0)) return null;
  if (data.asOf === null && data.total === 0) return <span title="Not read yet">—</span>;
  return (
    <span className={clsx(callsOn && "-mr-1 rounded bg-accent px-1.5 font-medium text-on-accent")}>
      {formatCount(data.total)} <span className="sr-only">{meaning}</span>
    </span>
  );
}

export function PageLinks({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const { permissions } = useMe();
  const pages = pagesFor(permissions);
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
            aria-current={pathname.startsWith(path) ? "page" : undefined}
            className={navigationRow}
            onClick={onNavigate}
          >
            <Icon />
            <span className="flex-1">{label}</span>
            {count && (!count.callsOn || permissions.includes(count.callsOn)) && (
              <Count {...count} />
            )}
          </Link>
        </li>
      ))}
    </ul>
  );
}
