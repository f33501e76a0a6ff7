import type { Fields } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import { day, hour, isoTime } from "@/simulator/world/time";
import { siteOf } from "./compose";

const perAccount = 24;
const statusNames = ["Undefined", "Discovered", "Installing", "Error"];
const [discovered, installing, failed] = [1, 2, 3];
const installationErrors = [200_053, 201_326, 301_077, 400_112, 900_112, 901_618, 1_200_000];

const appliances = [
  { prefix: "PRINTER", vendor: "HP Inc.", description: "Printer" },
  { prefix: "CAMERA", vendor: "Axis Communications AB", description: "Door camera" },
  { prefix: "NAS", vendor: "Synology Incorporated", description: "Network storage" },
];

/** A newly discovered computer that is not stored yet. */
export function composeUnmanaged(state: State, tenant: Tenant, id: string, now: number): Fields {
  const { random, network } = state.endpoint;
  return {
    device_id: id,
    ...siteOf(tenant),
    host_name: `DESKTOP-${id.slice(0, 7).toUpperCase()}`,
    ip_address: network.address(),
    mac_address: network.mac(),
    probe_name: random.pick(["SRV-DC-01", "SRV-DC-02"]),
    last_seen_datetime: isoTime(now),
    network_interface_controller_vendor: random.pick(["Intel Corporate", "Dell Inc.", "Realtek"]),
    description: "",
    visible: true,
    status: discovered,
    installation_error: null,
  };
}

export function seedUnmanaged(state: State, tenant: Tenant, now: number): void {
  const { random } = state.endpoint;
  for (let index = 0; index < perAccount; index++) {
    const id = random.uuid();
    const error = installationErrors[index];
    const waiting = index === installationErrors.length ? installing : discovered;
    const status = error === undefined ? waiting : failed;
    const members = composeUnmanaged(state, tenant, id, now - random.integer(hour, 6 * day));
    members.status = index % 2 === 0 ? status : `${status}-${statusNames[status] ?? ""}`;
    members.installation_error = error ?? null;
    if (index >= perAccount * 0.75) {
      const { prefix, vendor, description } = random.pick(appliances);
      Object.assign(members, {
        host_name: `${prefix}-${index}`,
        network_interface_controller_vendor: vendor,
        description,
        visible: false,
      });
    }
    tenant.unmanaged.set(id, members);
  }
}
