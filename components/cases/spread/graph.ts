import type { CaseContents, CaseDevice, CaseIncident } from "@/lib/model/cases/case";
import type { Reason } from "@/lib/model/cases/reason";
import type { AddressState, CaseResponse, DeviceState } from "@/lib/model/cases/response";
import type { Traffic } from "@/lib/model/cases/traffic";
import { isWorse } from "@/lib/model/incidents/incident";
import { formatCount } from "@/lib/model/text/words";

const deviceKinds = ["workstation", "laptop", "server", "mobile"] as const;

export type LaneState = DeviceState | AddressState;

export interface Lane {
  key: string;
  /** `none` holds the incidents that are on no device. */
  kind: (typeof deviceKinds)[number] | "device" | "address" | "none";
  name: string;
  device?: CaseDevice;
  state: LaneState | null;
  users: string[];
  isProtected: boolean;
  isFirst: boolean;
  /** It was seen first or has the worst incident, and so is never folded. */
  standsOut: boolean;
}

export interface Point {
  incident: CaseIncident;
  /** Its place in the case's timeline, from 1. */
  number: number;
  time: number;
  lane: string;
}

/** `from` is an incident's id. `to` is that of a later one if they share a value, and else a lane's key. */
export type Link = { from: string; to: string; label: string } & (
  | { type: "contact"; addressIs: Traffic["end"] | null }
  | { type: "names" }
  | { type: "shared" }
);

export interface Graph {
  lanes: Lane[];
  /** In order of time. */
  points: Point[];
  /** Those that explain most come first. */
  links: Link[];
}

interface Members extends Pick<CaseContents, "incidents" | "devices"> {
  response: Pick<CaseResponse, "devices" | "addresses">;
}

const noDevice = "none";
const deviceLane = (key: string): string => `device ${key}`;
const addressLane = (address: string): string => `address ${address}`;

/** From the strongest tie to the weakest. */
const sharedKinds: Reason["kind"][] = ["hash", "file", "domain", "address", "user", "device"];

function sharedLabel({ kind, value }: Reason): string {
  if (kind === "hash") return "same file";
  return kind === "user" ? `user ${value}` : value;
}

function contactLabel(connection: Traffic | undefined): string {
  if (!connection) return "names the address";
  const { end, occurrences } = connection;
  const word = end === "source" ? "inbound" : "outbound";
  return (occurrences ?? 1) > 1 ? `${word}, ${formatCount(occurrences ?? 1)} times` : word;
}

/** Among ties of one kind, the earliest tells how a lane came into the case. */
function sharedLinks(points: Point[]): Link[] {
  const byId = new Map(points.map((point) => [point.incident.id, point]));
  return points
    .flatMap((one) =>
      one.incident.because.flatMap((reason) => {
        const other = byId.get(reason.incident ?? "");
        if (!other || other.lane === one.lane) return [];
        const [from, to] = one.number < other.number ? [one, other] : [other, one];
        return { from, to, reason, rank: sharedKinds.indexOf(reason.kind) };
      }),
    )
    .sort((a, b) => a.rank - b.rank || a.to.number - b.to.number || b.from.number - a.from.number)
    .map(({ from, to, reason }) => ({
      type: "shared",
      from: from.incident.id,
      to: to.incident.id,
      label: sharedLabel(reason),
    }));
}

/** The lanes, incidents and links of a case. */
export function graphOf({ incidents, devices, response }: Members, traffic: Traffic[]): Graph {
  const byName = new Map(
    devices.flatMap((one) => [one.hostName, one.key].map((name) => [name.toLowerCase(), one])),
  );
  const deviceOf = ({ kind, device, value }: Reason): CaseDevice | undefined =>
    kind === "device" ? byName.get((device ?? value).toLowerCase()) : undefined;

  // A firewall's incident has no device of its own, but may give the address of one.
  function laneOf({ devices: [own], because }: CaseIncident): string {
    const key = own ?? because.flatMap((one) => (one.byText ? [] : (deviceOf(one) ?? [])))[0]?.key;
    return key === undefined ? noDevice : deviceLane(key);
  }

  // One with no time comes first in the case, and is drawn at the start of the axis.
  const first = incidents.find(({ timestamp }) => timestamp !== null);
  const points = incidents.map((incident, index) => ({
    incident,
    number: index + 1,
    time: Date.parse(incident.timestamp ?? first?.timestamp ?? "") || 0,
    lane: laneOf(incident),
  }));

  const placed = points.filter(({ lane }) => lane !== noDevice);
  const seenFirst = placed.find(({ incident }) => incident.timestamp !== null);
  const worst = placed.reduce<Point | undefined>(
    (one, other) => (!one || isWorse(other.incident.severity, one.incident.severity) ? other : one),
    undefined,
  );
  const users = new Map(placed.map(({ lane }) => [lane, new Set<string>()]));
  for (const { lane, incident } of placed) if (incident.user) users.get(lane)?.add(incident.user);

  const live = new Map(response.devices.map((one) => [one.key, one]));
  const { addresses } = response;
  const plain = { users: [], isProtected: false, isFirst: false, standsOut: false };
  const lanes: Lane[] = [
    ...addresses.map(({ address, state }): Lane => ({
      ...plain,
      key: addressLane(address),
      kind: "address",
      name: address,
      state,
    })),
    ...devices.map((device): Lane => {
      const key = deviceLane(device.key);
      return {
        key,
        kind: deviceKinds.find((kind) => kind === device.type) ?? "device",
        name: device.hostName,
        device,
        state: live.get(device.key)?.state ?? "unknown",
        users: [...(users.get(key) ?? [])],
        isProtected: live.get(device.key)?.isProtected ?? false,
        isFirst: key === seenFirst?.lane,
        standsOut: key === seenFirst?.lane || key === worst?.lane,
      };
    }),
  ];
  if (placed.length < points.length)
    lanes.push({ ...plain, key: noDevice, kind: "none", name: "No device", state: null });

  const known = new Map(traffic.map((one) => [`${one.address} ${one.incident}`, one]));
  const numbers = new Map(points.map(({ incident, number }) => [incident.id, number]));
  const contacts = addresses.flatMap(({ address, incidents: ids }) =>
    ids
      .map((id) => ({ id, connection: known.get(`${address} ${id}`) }))
      .sort(
        (a, b) =>
          Number(!a.connection) - Number(!b.connection) ||
          (numbers.get(a.id) ?? 0) - (numbers.get(b.id) ?? 0),
      )
      .map(({ id, connection }): Link => ({
        type: "contact",
        from: id,
        to: addressLane(address),
        addressIs: connection?.end ?? null,
        label: contactLabel(connection),
      })),
  );
  const names = points.flatMap(({ incident: { id, devices: own, because } }): Link[] =>
    [
      ...own.slice(1).map((key) => ({ key, label: "also on this device" })),
      ...because
        .flatMap((reason) => deviceOf(reason) ?? [])
        .map(({ key, hostName }) => ({ key, label: `names ${hostName}` })),
    ].map(({ key, label }) => ({ type: "names", from: id, to: deviceLane(key), label })),
  );

  return { lanes, points, links: [...contacts, ...names, ...sharedLinks(points)] };
}
