import { clsx } from "clsx";
import type { ReactNode } from "react";
import { z } from "zod";
import { listPage, listQuery } from "@/lib/api/list-route";
import { useMe } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { formatCount } from "@/lib/model/text/words";
import type { Count } from "./pages";

/** Any list, whatever its rows, since only its total is read. */
const anyList = {
  method: "GET",
  summary: "Count a list's matches",
  permission: "signedIn",
  query: listQuery,
  response: listPage(z.unknown()),
} as const;

export function LinkCount({ list, path, q, account, meaning, callsOn, every }: Count): ReactNode {
  const accountInForce = useAccount();
  const { permissions } = useMe();
  const enabled = !callsOn || permissions.includes(callsOn);
  const { data, error } = useApiQuery(
    { ...anyList, path },
    { query: { q, account: account ?? accountInForce, limit: 1 } },
    { enabled, follows: list, ...(every !== undefined && { refetchInterval: every }) },
  );
  if (!enabled) return null;
  if (error) return <span title={error.message}>—</span>;
  if (!data || (callsOn && data.total === 0)) return null;
  if (data.asOf === null && data.total === 0) return <span title="Not read yet">—</span>;
  const [missingData] = data.incomplete;
  if (missingData && data.total === 0) return <span title={missingData.reason}>—</span>;
  return (
    <span
      title={`${formatCount(data.total)} ${meaning}`}
      className={clsx(callsOn && "-mr-1 rounded bg-accent px-1.5 font-medium text-on-accent")}
    >
      {formatCount(data.total)} <span className="sr-only">{meaning}</span>
    </span>
  );
}
