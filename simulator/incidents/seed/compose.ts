import { createHash } from "node:crypto";
import { dialects } from "@/simulator/incidents/dialects";
import { severityOf, type Detection, type Fields } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import type { Host } from "@/simulator/world/fleet";
import type { Random } from "@/simulator/world/random";
import { isoTime } from "@/simulator/world/time";
import type { Threat } from "./threat";

export interface Sighting {
  threat: Threat;
  host: Host;
  at: number;
  remote?: string;
  score?: number;
  occurrences?: number;
  /** In place of those that follow from the file's name. */
  hashes?: Hashes;
}

export interface Hashes {
  md5?: string;
  sha256?: string;
}

interface FileFacts {
  name: string;
  md5: string;
  sha256: string;
}

interface Connection {
  srcAddr: string;
  srcPort: number;
  dstAddr: string;
  dstPort: number;
}

const files = new Map<string, FileFacts>();
const nothing: readonly string[] = [];

export function fileAt(path: string): FileFacts {
  const name = path.slice(path.lastIndexOf("\\") + 1);
  const digest = (algorithm: string): string => createHash(algorithm).update(name).digest("hex");
  const file = files.get(name) ?? { name, md5: digest("md5"), sha256: digest("sha256") };
  files.set(name, file);
  return file;
}

function connectionOf(
  random: Random,
  { direction, port }: NonNullable<Threat["connection"]>,
  local: string,
  remote: string,
): Connection {
  const [srcAddr, dstAddr] = direction === "inbound" ? [remote, local] : [local, remote];
  return { srcAddr, srcPort: random.integer(49_152, 65_535), dstAddr, dstPort: port };
}

function recommendations(
  { account }: Tenant,
  threat: Threat,
  md5: string | undefined,
  address: string,
): Fields[] {
  if (threat.seenBy === "firewall") return [{ command: "blockAddress", parameters: { address } }];
  const { stopProcess, removeFile } = dialects[account.dialect];
  const onFile = md5 && threat.response !== "deleteFile" ? [stopProcess, removeFile] : [];
  return [
    { command: "isolate", parameters: {} },
    ...onFile.map((command) => ({ command, parameters: { md5 } })),
  ];
}

export function composeIncident(
  { random }: State,
  tenant: Tenant,
  { threat, host, at, score = threat.score, occurrences = 1, ...sighting }: Sighting,
): Detection {
  const remote = sighting.remote ?? `203.0.113.${random.integer(60, 190)}`;
  const fill = (text: string): string =>
    text.replace("{host}", host.name).replace("{login}", host.login).replace("{remote}", remote);

  const file = threat.path === undefined ? undefined : fileAt(threat.path);
  const { md5, sha256 }: Hashes = sighting.hashes ?? file ?? {};
  const connection =
    threat.connection && connectionOf(random, threat.connection, host.address, remote);
  const threatDetails = {
    path: threat.path && fill(threat.path),
    md5,
    sha256,
    commandLine: threat.commandLine && fill(threat.commandLine),
    url: threat.url,
    technique: threat.technique,
    ...connection,
  };
  const tokens = [host.name, host.address, file?.name, md5, sha256, threat.technique];
  tokens.push(connection && remote, threat.url?.split("/")[2]);

  const onFirewall = threat.seenBy === "firewall";
  const { id: entityId, name } = onFirewall ? tenant.fleet.firewall : host;
  const entityType = onFirewall ? "appliance" : "endpoint";
  const actionPerformed = {
    command: threat.response,
    parameters: file ? { md5 } : (connection ?? {}),
  };
  const recommendedActions = recommendations(tenant, threat, md5, remote);

  const id = random.uuid();
  const timestamp = isoTime(at);
  const members = {
    id,
    account: tenant.account.accountId,
    category: threat.category,
    type: threat.type,
    timestamp,
    threatScore: score,
    severity: severityOf(score),
    summary: fill(threat.summary),
    description: fill(threat.description),
    rule: threat.rule,
    remediated: threat.response !== "detected",
    entities: {
      [entityId]: { type: entityType, name, recommendedActions, actionPerformed, threatDetails },
    },
    entityIds: [entityId],
    user: onFirewall ? null : host.user,
    threatDetails,
    events: Array.from({ length: Math.min(occurrences, 3) }, () => random.uuid()),
    threatMetadata: tokens.filter((token) => token !== undefined),
    occurrences,
    status: "new",
    lastUpdateTime: timestamp,
  };
  return {
    incident: {
      id,
      createdAt: at,
      updatedAt: at,
      members,
      omitted: nothing,
      comments: [],
      actions: [],
    },
    sourceAction: { ...actionPerformed, entityId, entityType },
  };
}
