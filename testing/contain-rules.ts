// Devices for a contain rule to act on, and what became of them.
import type { RecordKey } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";
import { editProfile } from "@/lib/server/accounts/changes";
import type { Context } from "@/lib/server/core/context";
import { servedOperations } from "@/lib/server/core/operations/list";
import type { InProcess } from "./in-process";

/** Laptops named PC-0 and so on, which have been read, in an account that has consented. */
export async function laptops(
  parapet: InProcess,
  admin: Context,
  count: number,
  account = parapet.north.accountId,
) {
  const devices: RecordKey[] = [];
  for (let index = 0; index < count; index += 1)
    devices.push(await parapet.upstream.addDevice({ account, host_name: `PC-${index}`, type: 2 }));
  await editProfile(admin, account, { autoContain: true });
  await parapet.pass(5 * MINUTE);
  return devices as [RecordKey, RecordKey, RecordKey, ...RecordKey[]];
}

export async function isolatedIn({ upstream }: InProcess, account?: string) {
  return (await upstream.devices(account))
    .filter(({ isolationState }) => isolationState !== 0)
    .map(({ id }) => id)
    .sort();
}

export const idsOf = (...devices: RecordKey[]) => devices.map(({ id }) => id).sort();
export const requests = async (parapet: InProcess) =>
  (await parapet.page(servedOperations, { q: "state:waiting" })).items;
