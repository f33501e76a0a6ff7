import type { RecordKey } from "@/lib/model/list";

export function incidentPath({ account, id }: RecordKey): string {
  return `/incidents/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

export function operationPath(id: string): string {
  return `/operations/${encodeURIComponent(id)}`;
}

export function devicePath({ account, id }: RecordKey): string {
  return `/devices/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

/** The queue on a search, with all that matches selected. */
export function selectedIncidentsPath(account: string, q: string): string {
  return `/incidents?${new URLSearchParams({ account, q, select: "all" }).toString()}`;
}

/** A list's page, showing a search. */
export function searchPath(path: string, q: string, account: string | undefined): string {
  return `${path}?${new URLSearchParams({ q, ...(account && { account }) }).toString()}`;
}
