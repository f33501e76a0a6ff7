import type { Random } from "./random";

export interface Host {
  id: string;
  name: string;
  type: "workstation" | "laptop" | "server";
  /** The user's name without the domain, as in a profile's path. */
  login: string;
  user: string;
  address: string;
}

export interface Fleet {
  hosts: Host[];
  /** Workstations and laptops that play no part in an attack story. */
  bystanders: Host[];
  servers: Host[];
  firewall: { id: string; name: string };
}

export const departments = Object.entries({
  FIN: "finance",
  HR: "hr",
  SAL: "sales",
  ENG: "engineering",
  OPS: "operations",
  IT: "it",
  MKT: "marketing",
  REC: "reception",
});

const serverLogins = {
  "SRV-DC-01": "svc-directory",
  "SRV-DC-02": "svc-directory",
  "SRV-FILE-01": "svc-files",
  "SRV-FILE-02": "svc-files",
  "SRV-APP-03": "svc-app",
  "SRV-APP-07": "svc-app",
  "SRV-SQL-01": "svc-sql",
  "SRV-WEB-01": "svc-web",
  "SRV-TS-01": "svc-remote",
  "SRV-BAK-01": "svc-backup",
};

const storyLogins = {
  "FIN-LT-014": "finance07",
  "FIN-WS-031": "finance12",
  "FIN-LT-022": "finance19",
  "FIN-WS-008": "finance03",
  "OPS-WS-112": "operations21",
  "MKT-LT-022": "marketing04",
};

function typeOf(name: string): Host["type"] {
  if (name.startsWith("SRV-")) return "server";
  return name.includes("-LT-") ? "laptop" : "workstation";
}

/** Every account has the named hosts, with ids of its own: host names repeat across accounts. */
export function createFleet(random: Random, bystanderCount = 200): Fleet {
  const logins = new Map(Object.entries({ ...serverLogins, ...storyLogins }));
  const named = logins.size;
  while (logins.size < named + bystanderCount) {
    const [prefix, department] = random.pick(departments);
    const number = String(random.integer(1, 120)).padStart(3, "0");
    const name = `${prefix}-${random.pick(["LT", "WS"])}-${number}`;
    if (!logins.has(name)) logins.set(name, `${department}${random.integer(22, 99)}`);
  }
  const hosts = [...logins].map(([name, login], index) => ({
    id: random.uuid(),
    name,
    type: typeOf(name),
    login,
    user: `CORP\\${login}`,
    address: `192.0.2.${10 + index}`,
  }));
  return {
    hosts,
    bystanders: hosts.slice(named),
    servers: hosts.filter((host) => host.type === "server"),
    firewall: { id: `FB-${random.integer(1_000_000, 9_999_999)}`, name: "Edge firewall" },
  };
}

export function hostNamed(fleet: Pick<Fleet, "hosts">, name: string): Host {
  const host = fleet.hosts.find((candidate) => candidate.name === name);
  if (!host) throw new Error(`The fleet has no host ${name}.`);
  return host;
}
