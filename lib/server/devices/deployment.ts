import { countByConfiguration } from "@/lib/db/devices/devices";
import { syncStateOf } from "@/lib/db/sync/sync-states";
import {
  configurationType,
  configurationTypeLabels,
  type Configuration,
  type Licence,
} from "@/lib/model/devices/deployment";
import type { MissingData } from "@/lib/model/lists/list";
import { problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import type { Context } from "@/lib/server/core/context";
import { lastErrorOf } from "@/lib/server/core/sync/freshness";
import {
  readConfigurations,
  readInstallerUrl,
  readLicences,
} from "@/lib/upstream/endpoint/deployment";
import { orFailure } from "@/lib/upstream/failure";
import { mirroredDevices } from "./mirror";

export async function licencesOf(
  { upstreams }: Context,
  account: string,
): Promise<{ items: Licence[]; incomplete: MissingData[] }> {
  const { items, unreadable } = await readLicences((await upstreams.of(account)).endpoint);
  const reason = `${counted(unreadable, "licence")} could not be read.`;
  return { items, incomplete: unreadable > 0 ? [{ account, reason }] : [] };
}

/** A type that cannot be read is reported, and the others are still returned. */
export async function configurationsOf(
  { db, upstreams }: Context,
  account: string,
): Promise<{ items: Configuration[]; incomplete: MissingData[] }> {
  const { endpoint } = await upstreams.of(account);
  const reads = await Promise.all(
    configurationType.options.map(async (type) => ({
      type,
      ...(await orFailure(readConfigurations(endpoint, type))),
    })),
  );
  if (reads.every(({ failure }) => failure !== null)) throw problem(502, reads[0]?.failure ?? "");

  const counts = await countByConfiguration(db, [account]);
  const pass = await syncStateOf(db, { account, resource: mirroredDevices.name, part: "pass" });
  const items = reads
    .flatMap(({ value }) => value?.items ?? [])
    .map((one) => {
      const canCount = one.type !== "deployment" && pass.succeededAt !== null;
      return { ...one, devices: canCount ? (counts.get(one.id) ?? 0) : null };
    });
  const lastError = lastErrorOf(mirroredDevices, pass);
  const reasons = [
    ...reads.map(
      ({ type, value, failure }) =>
        !value?.complete &&
        `${configurationTypeLabels[type]}: ${failure ?? "Some could not be read."}`,
    ),
    lastError !== null && `The device counts may be wrong. ${lastError}`,
  ];
  return { items, incomplete: reasons.flatMap((reason) => (reason ? { account, reason } : [])) };
}

export async function installerOf(
  { upstreams }: Context,
  account: string,
  wanted: Parameters<typeof readInstallerUrl>[1],
): Promise<{ url: string }> {
  return { url: await readInstallerUrl((await upstreams.of(account)).endpoint, wanted) };
}
