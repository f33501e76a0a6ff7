import type { Hashes, Sighting } from "@/simulator/incidents/seed/compose";
import type { Threat } from "@/simulator/incidents/seed/threat";
import { hostNamed, type Fleet, type Host } from "@/simulator/world/fleet";
import type { Random } from "@/simulator/world/random";
import { minute } from "@/simulator/world/time";

/** What the vendor detects of one attack that begins at `start`. */
export type Story = (cast: Cast, start: number) => Sighting[];

export const system32 = "C:\\Windows\\System32";
const powerShell = `${system32}\\WindowsPowerShell\\v1.0\\powershell.exe`;

export const malware = { type: "Malware", category: "malware", response: "detected" } as const;

export const inbound = {
  type: "Intrusion Attempt",
  category: "ips",
  response: "detected",
  connection: { direction: "inbound", port: 443 },
  seenBy: "firewall",
} as const;

export const outbound = {
  type: "Malicious URL",
  category: "malicious_url",
  response: "blockConnection",
  connection: { direction: "outbound", port: 443 },
  seenBy: "firewall",
} as const;

/** One rule, which fires on attacks and on administrators alike. */
export function hiddenPowerShell(score: number, argument: string): Threat {
  return {
    summary: "Suspicious PowerShell",
    description: "PowerShell ran on {host} with a hidden window.",
    rule: "Execution/HiddenPowerShell",
    type: "Indicator of Attack",
    category: "IOA",
    response: "detected",
    score,
    path: powerShell,
    commandLine: `powershell.exe -NoProfile -WindowStyle Hidden ${argument}`,
    technique: "T1059.001",
  };
}

/** The firewall knows a device only by its address. */
export function byAddress(host: Host): Host {
  return { ...host, name: host.address };
}

const syllables = [
  "ka",
  "lor",
  "ven",
  "tis",
  "mur",
  "dex",
  "ola",
  "pri",
  "zan",
  "quo",
  "bel",
  "ny",
];

/** Hands out victims, names and addresses, and spells them in the ways that the vendor does. */
export class Cast {
  private readonly unharmed: Host[];
  private readonly addresses: string[];

  constructor(
    readonly random: Random,
    private readonly fleet: Fleet,
  ) {
    const onePerUser = new Map(fleet.bystanders.map((host) => [host.login, host]));
    this.unharmed = random.shuffled([...onePerUser.values()]);
    this.addresses = random.shuffled(Array.from({ length: 250 }, (_, n) => `198.51.100.${n + 1}`));
  }

  /** No person is the victim of two attacks. Noise falls on anyone. */
  victim(): Host {
    const host = this.unharmed.pop();
    if (!host) throw new Error("The fleet is too small for these attacks.");
    return host;
  }

  victims(least: number, most: number): Host[] {
    return this.several(least, most, () => this.victim());
  }

  server(name: string): Host {
    return hostNamed(this.fleet, name);
  }

  several<Item>(least: number, most: number, make: () => Item): Item[] {
    return Array.from({ length: this.random.integer(least, most) }, make);
  }

  /** A random time, between so many minutes after `start`. */
  after(start: number, least: number, most: number): number {
    return start + this.random.integer(least * minute, most * minute);
  }

  word(): string {
    return this.several(3, 4, () => this.random.pick(syllables)).join("");
  }

  domain(): string {
    return `${this.word()}-${this.random.pick(["cloud", "cdn", "portal", "sync"])}.example`;
  }

  /** An outside address that has not been handed out yet. */
  address(): string {
    const address = this.addresses.pop();
    if (!address) throw new Error("There are no outside addresses left.");
    return address;
  }

  /** A new file. Each call of the result gives its hashes as one more detection reports them. */
  file(): () => Hashes {
    const [md5, sha256] = [this.random.hex(32), this.random.hex(64)];
    const upperCase = { md5: md5.toUpperCase(), sha256: sha256.toUpperCase() };
    return () => this.random.pick([{ md5, sha256 }, upperCase, { md5: upperCase.md5 }]);
  }

  url(domain: string, path: string): string {
    const origins = [
      `https://${domain}`,
      `http://${domain}`,
      `https://${domain.toUpperCase()}:443`,
    ];
    return `${this.random.pick(origins)}/${path}`;
  }

  /** How another device's incident names this one. */
  mention({ name, address }: Host): string {
    return this.random.pick([name, `${name.toLowerCase()}.corp.example`, `${name} (${address})`]);
  }

  /** The device with this person signed in, by default its owner. */
  usedBy(host: Host, { login }: Host = host): Host {
    const spellings = [`CORP\\${login}`, `corp\\${login.toUpperCase()}`, `${login}@corp.example`];
    return { ...host, login, user: this.random.pick(spellings) };
  }

  asSystem(host: Host): Host {
    const spellings = ["NT AUTHORITY\\SYSTEM", "SYSTEM", "nt authority\\system"];
    return { ...host, user: this.random.pick(spellings) };
  }
}
