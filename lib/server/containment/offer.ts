import { waitingContainments } from "@/lib/db/operations/operations";
import type { ContainmentOffer } from "@/lib/model/containment/containment";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { containedIncidents } from "@/lib/model/operations/operation-steps";
import { distinctMissingData } from "@/lib/model/overview/figures";
import type { Context } from "@/lib/server/core/context";
import { coverage, missingDataIn } from "@/lib/server/core/sync/freshness";
import { impactOf } from "@/lib/server/devices/impact";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { incidentSubject, type ContainmentSubject } from "./subject";

/** All the options in one response, so that they are consistent with each other. */
export async function offerFor(
  context: Context,
  subject: ContainmentSubject,
): Promise<ContainmentOffer> {
  const spread = await subject.spread();
  const tied = new Map([...spread.devices, ...subject.devices].map((one) => [keyOf(one), one]));
  const impact = await impactOf(context, [...tied.values()]);

  const strangers = subject.strangers.map((name) => ({
    account: subject.account,
    name,
    own: true,
  }));
  const strangerNames = new Set(strangers.map(({ name }) => name));
  const isStranger = ({ account, name }: { account: string; name: string }): boolean =>
    account === subject.account && strangerNames.has(name);

  const searched = [mirroredIncidents, mirroredEvents, mirroredDevices];
  const { parts } = await coverage(context, context.actor.scope, searched);
  // Nothing is missing from a service that is switched off.
  const expected = missingDataIn(parts.filter(({ switchedOff }) => switchedOff));
  const hashesIncomplete =
    spread.hashes.length > 0 ? missingDataIn(parts.filter(({ switchedOff }) => !switchedOff)) : [];
  // An inventory that could not be read may be why the incident has no device.
  const inventory = await coverage(
    context,
    context.actor.scope,
    [mirroredDevices],
    subject.account,
  );
  const incomplete = distinctMissingData([
    ...missingDataIn(inventory.parts),
    ...impact.incomplete,
  ]).filter(
    (missing) =>
      ![...expected, ...hashesIncomplete].some(
        ({ account, reason }) => account === missing.account && reason === missing.reason,
      ),
  );
  return {
    devices: impact.items.flatMap((device) => {
      const tie = tied.get(keyOf(device))?.tie;
      return tie ? { ...device, tie } : [];
    }),
    actions: subject.actions,
    hashes: spread.hashes,
    unmatched: [...strangers, ...spread.unmatched.filter((host) => !isStranger(host))],
    waiting: await waitingContainments(
      context.db,
      context.actor.scope,
      subject.account,
      containedIncidents(subject.origin),
    ),
    leftOut: [],
    incomplete,
    hashesIncomplete,
  };
}

export async function offerContainment(
  context: Context,
  key: RecordKey,
): Promise<ContainmentOffer> {
  return offerFor(context, await incidentSubject(context, key));
}
