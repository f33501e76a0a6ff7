// Incidents that belong to no attack, and have as much in common with the attacks as real ones do.
import type { Sighting } from "@/simulator/incidents/seed/compose";
import { everydaySighting } from "@/simulator/incidents/seed/detection";
import type { Threat } from "@/simulator/incidents/seed/threat";
import type { State, Tenant } from "@/simulator/state";
import type { Host } from "@/simulator/world/fleet";
import { day } from "@/simulator/world/time";
import { byAddress, hiddenPowerShell, inbound, malware, type Cast } from "./cast";

const commonNames = ["setup.exe", "install.exe", "update.exe", "invoice.pdf.exe", "document.js"];

const exploitAttempt: Threat = {
  ...inbound,
  summary: "Remote code execution attempt",
  description: "{remote} sent {host} a request for a flaw in a program that it does not run.",
  rule: "IPS/WEB Remote code execution",
  score: 8,
  response: "blockConnection",
};

/** Thirty days of it, up to `now`. It falls on any device, including an attack's victims. */
export function noise(state: State, tenant: Tenant, cast: Cast, now: number): Sighting[] {
  const { random } = state;
  const anyone = (): Host => random.pick(tenant.fleet.bystanders);
  const onTerminalServer = (): Host => cast.usedBy(cast.server("SRV-TS-01"), anyone());
  const download = (host: Host, score: number): Omit<Sighting, "at"> => ({
    host,
    hashes: cast.file()(),
    threat: {
      ...malware,
      summary: "Malicious download removed",
      description: "A file that was downloaded to {host} was removed before it ran.",
      rule: "Trj/Generic.GEN",
      score,
      response: "deleteFile",
      path: `C:\\Users\\{login}\\Downloads\\${random.pick(commonNames)}`,
    },
  });
  const [bundle, bundleHashes] = [`${cast.word()}-converter.exe`, cast.file()];
  const adware = (host: Host): Omit<Sighting, "at"> => ({
    host,
    hashes: bundleHashes(),
    threat: {
      summary: "Adware removed",
      description: "A free program on {host} came with one that injects adverts.",
      rule: "Adware/BundleInstaller",
      type: "PUP",
      category: "av",
      score: random.integer(3, 5),
      response: "deleteFile",
      path: `C:\\Users\\{login}\\Downloads\\${bundle}`,
    },
  });
  const inventory = hiddenPowerShell(4, `-File C:\\ProgramData\\IT\\${cast.word()}-inventory.ps1`);
  const oneLiner = hiddenPowerShell(7, "-Command [shortened]");
  const scanned = (): Host => byAddress(cast.server("SRV-WEB-01"));

  const kinds: [inThirtyDays: number, make: () => Omit<Sighting, "at">][] = [
    [200, () => everydaySighting(state, tenant, now)],
    [50, () => adware(cast.usedBy(anyone()))],
    [50, () => ({ host: cast.asSystem(anyone()), threat: inventory })],
    [20, () => adware(onTerminalServer())],
    [25, () => download(onTerminalServer(), random.integer(4, 8))],
    [30, () => download(cast.usedBy(anyone()), random.integer(6, 9))],
    [20, () => ({ host: cast.asSystem(anyone()), threat: oneLiner })],
    [8, () => ({ host: scanned(), threat: exploitAttempt, remote: cast.address() })],
  ];
  return kinds.flatMap(([count, make]) =>
    cast.several(Math.floor(count * 0.8), Math.ceil(count * 1.2), () => ({
      ...make(),
      at: now - random.integer(0, 30 * day),
    })),
  );
}
