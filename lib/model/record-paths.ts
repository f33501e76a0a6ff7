// Paths of the pages that notifications and reports link to.
import type { RecordKey } from "./lists/list";

export function incidentPath({ account, id }: RecordKey): string {
  return `/incidents/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

export function casePath({ account, id }: RecordKey): string {
  return `/cases/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

export function operationPath(id: string): string {
  return `/operations/${encodeURIComponent(id)}`;
}

export function devicePath({ account, id }: RecordKey): string {
  return `/devices/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

export function rulePath(id: string): string {
  return `/rules/${encodeURIComponent(id)}`;
}

export function watchlistPath(id: string): string {
  return `/watchlists/${encodeURIComponent(id)}`;
}

export function schedulePath(id: string): string {
  return `/tasks/schedules#${encodeURIComponent(id)}`;
}

export function accountPath(account: string): string {
  return `/settings/accounts/${encodeURIComponent(account)}`;
}

/** A list's page, showing a search. */
export function searchPath(path: string, q: string, account: string | undefined): string {
  return `${path}?${new URLSearchParams({ q, ...(account && { account }) }).toString()}`;
}
