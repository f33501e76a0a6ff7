import { z } from "zod";
import type { StartedRansomware } from "@/simulator/control/messages";
import { deviceTypes, isolation, platforms } from "@/simulator/endpoint/records";
import { runStatus } from "@/simulator/endpoint/tasks/records";
import { ransomwareOn } from "@/simulator/endpoint/tasks/seed/outcomes";
import { Refusal } from "@/simulator/http/refusal";
import { composeIncident } from "@/simulator/incidents/seed/compose";
import {
  ransomwareStory,
  seededTelling,
  type Telling,
} from "@/simulator/incidents/seed/ransomware-story";
import type { State, Tenant } from "@/simulator/state";
import { hostNamed, type Host } from "@/simulator/world/fleet";
import { releaseIncidents } from "./add";

const { workstation, laptop, server } = deviceTypes;
const typeNames = { [workstation]: "workstation", [laptop]: "laptop", [server]: "server" } as const;

const windowsDevice = z.object({
  host_name: z.string(),
  ip_address: z.string(),
  type: z.literal([workstation, laptop, server]),
  platform_id: z.literal(platforms.windows),
  isolation_state: z.literal(isolation.none),
  logged_on_users_list: z.array(z.string()),
});

/** The fleet's hosts are left out, since their everyday incidents could tie one case to another. */
function untouchedHosts({ devices, fleet, ransomed }: Tenant): Host[] {
  const taken = new Set([...fleet.hosts.map(({ id }) => id), ...ransomed.flat()]);
  const hosts = [...devices.values()].flatMap(({ id, online, members }): Host[] => {
    const { data } = windowsDevice.safeParse(members);
    if (!data || !online || taken.has(id)) return [];
    const { host_name: name, ip_address: address, logged_on_users_list: users } = data;
    const type = typeNames[data.type];
    const user = type === "server" ? `CORP\\svc-${name.toLowerCase().slice(4)}` : users[0];
    if (user === undefined) return [];
    return [{ id, name, type, address, user, login: user.slice(user.indexOf("\\") + 1) }];
  });
  // By name, so that the attack stays within a department.
  return hosts.sort((one, other) => one.name.localeCompare(other.name));
}

/** The seeded story again, from now on, with nothing in common with any earlier telling. */
export function startRansomware(state: State, tenant: Tenant, lastsMs: number): StartedRansomware {
  const hosts = untouchedHosts(tenant);
  const [encrypted, exploited, copy, lastCopy] = hosts.filter(({ type }) => type !== "server");
  const fileServer = hosts.find(({ type }) => type === "server");
  if (!encrypted || !exploited || !copy || !lastCopy || !fileServer) {
    throw new Refusal(409, "The story needs a server and four computers that it has not yet hit.");
  }
  const victims = [encrypted, exploited, copy, lastCopy, fileServer];
  const count = tenant.ransomed.push(victims.map(({ id }) => id));
  const invoice = String(Number(seededTelling.invoice) + count).padStart(4, "0");
  const telling: Telling = {
    invoice,
    // Above the addresses of the everyday incidents.
    remote: `203.0.113.${201 + (count % 54)}`,
    domains: { download: `files.invoice-${invoice}.example`, beacon: `cdn-${invoice}.example` },
    hosts: {
      encrypted: encrypted.name,
      exploited: exploited.name,
      server: fileServer.name,
      copies: [copy.name, lastCopy.name],
    },
  };
  for (const device of victims.flatMap(({ id }) => tenant.devices.get(id) ?? [])) {
    const findings = ransomwareOn(device.members, telling);
    device.scanOutcome = { status: runStatus.succeeded, findings };
  }

  const scenes = ransomwareStory(telling).sort((one, other) => other.ageMs - one.ageMs);
  const now = Date.now();
  const incidents = scenes.map(({ threat, host, remote, occurrences }, place) => {
    const delayMs = Math.round((lastsMs * place) / (scenes.length - 1));
    const sighting = { threat, remote, occurrences, at: now + delayMs };
    const detection = composeIncident(state, tenant, {
      ...sighting,
      host: hostNamed({ hosts: victims }, host),
    });
    const { id } = detection.incident;
    tenant.held.set(id, detection);
    state.timers.after(delayMs, () => {
      if (tenant.held.has(id)) releaseIncidents(state, tenant, [id], true);
    });
    return id;
  });
  return { account: tenant.account.accountId, file: `inv_${invoice}.exe`, incidents };
}
