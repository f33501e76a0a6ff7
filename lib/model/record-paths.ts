// The pages that the server links to as well, in what it announces.
import type { RecordKey } from "./list";

export function incidentPath({ account, id }: RecordKey): string {
  return `/incidents/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

export function operationPath(id: string): string {
  return `/operations/${encodeURIComponent(id)}`;
}

export function devicePath({ account, id }: RecordKey): string {
  return `/devices/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

export function schedulePath(id: string): string {
  return `/tasks/schedules#${encodeURIComponent(id)}`;
}
