import { listQuery } from "@/lib/api/list-route";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Context } from "@/lib/server/core/context";
import { listPage } from "@/lib/server/core/lists/serve-list";
import { shownDevice } from "@/lib/server/devices/detail";
import { servedDevices } from "@/lib/server/devices/lists";
import type { InProcess } from "./in-process";
import { bulk } from "./operations";

export const listDevices = (parapet: InProcess, query: object = {}) =>
  listPage(parapet.as(), servedDevices, listQuery.parse(query));

export const hostsMatching = async (parapet: InProcess, q: string) =>
  (await listDevices(parapet, { q })).items.map(({ hostName }) => hostName);

export const deviceOf = (parapet: InProcess, key: RecordKey) => shownDevice(parapet.as(), key);

export function onDevices(context: Context, kind: string, targets: RecordKey[], more: object = {}) {
  return bulk(context, { kind, targets, reason: "Same file as the ransomware", ...more });
}
