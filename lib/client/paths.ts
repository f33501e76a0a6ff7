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
