import { afterAll, beforeAll, expect, test } from "vitest";
import { servedOperations } from "@/lib/server/core/operations/list";
import { servedDevices } from "@/lib/server/devices/lists";
import { servedEvents } from "@/lib/server/events/list";
import {
  servedCves,
  servedMissingPatches,
  servedUnpatchedDevices,
} from "@/lib/server/patches/lists";
import { servedInstallations } from "@/lib/server/software/lists";
import { contain, infected } from "@/testing/containment";
import { openInProcess, type InProcess } from "@/testing/in-process";
import { md5 } from "@/testing/operations";
import type { ServedList } from "./served-list";

let parapet: InProcess;
const [one, two, ten] = ["1", "2", "a"].map((digit) => digit.repeat(32));
const url = "https://files.example.net/get?id=7&tags=a,b";
const command = "powershell.exe -nop -w hidden -enc SQBFAFgA";
const malware = 1;
const fleet = [
  ["WS-1", "10.20.4.1", "99.0.1", "CVE-2024-3094", one, url],
  ["WS-2", "::ffff:10.20.5.255", "133.0.25", "CVE-2024-30940", two, "C:\\a.dll,Start"],
  ["WS-10", "2001:0db8:0007:0:0:0:0:0019", "133.0.100", "CVE-2024-1111", ten, command],
  ["WS-11", "10.20.4.12", null, "CVE-2024-2222", md5, "powershell.exe hidden"],
] as const;

beforeAll(async () => {
  parapet = await openInProcess({}, { posture: true });
  await parapet.connect();
  const { upstream } = parapet;
  for (const [host_name, ip_address, version, cve, hash, path] of fleet) {
    const device = await upstream.addDevice({ host_name, ip_address, type: 2 });
    await upstream.addSoftware(device, { name: "Chrome", version });
    await upstream.addPatch(device, { patch_id: cve, patch_name: "Fix", patch_cve_ids: [cve] });
    await upstream.addEvent(device, malware, { hash, path });
    await upstream.addIncident({
      ...infected(device.id, host_name),
      id: host_name,
      description: `${"filler ".repeat(3_000)} beacon to late-${host_name}.example`,
      threatMetadata: [],
      threatDetails: { ip_address, hash, path },
      entities: { [device.id]: { type: "endpoint", name: host_name } },
    });
  }
  await parapet.pass();
});
afterAll(() => parapet.close());

async function hosts(served: ServedList<{ hostName: string | null }>, q: string) {
  const { items } = await parapet.page(served, { q, sort: "hostName" });
  return items.map(({ hostName }) => hostName?.slice(3)).join(" ");
}
const asHosts = (served: unknown) => served as ServedList<{ hostName: string | null }>;
const incidents = async (q: string) =>
  (await parapet.ids({ q, sort: "host" })).map((id) => id.slice(3)).join(" ");

test.for([
  ["", "1 2 10 11"],
  ["ip:10.20.4.0/23", "1 2 11"],
  ["-ip:10.20.4.0/23", "10"],
  ["address:10.20.4.0/29,2001:db8::/32", "1 10"],
  ["address:::ffff:10.20.5.0/120", "2"],
  ["10.20.4[.]0/24", "1 11"],
  ["address:2001:db8:7::19", "10"],
  ["address:[2001:DB8:7:0::0019]:443", "10"],
  ["2001:db8:7::19", "10"],
  ["address:10.20.5.255", "2"],
  ["address:10.20.4.*", "1 11"],
  ["10.20.4.1", "1"],
  ['"10.20.4.1"', "1 11"],
  ["10.20.4.1 10.20.5.255", "1 2"],
  ["10.20.4.1 && 10.20.5.255", ""],
  ["address:10.20.4.1 10.20.5.255", "1 2"],
  ["WS-2, WS-10", "2 10"],
  ["host:WS-2, WS-10", "2 10"],
] as const)("among devices and incidents, %j finds %s", async ([q, found]) => {
  expect(await hosts(asHosts(servedDevices), q)).toBe(found);
  expect(await incidents(q)).toBe(found);
});

test.for([
  ["", "1 2 10 11"],
  [`${one} ${two}\n${ten}`, "1 2 10"],
  [`"${one}", "${two}"`, "1 2"],
  [`hash:${one}, ${two} host:ws-2`, "2"],
  [`-${one},${two}`, "10 11"],
  ["hash:AAAAAAAA", "10"],
  [command, "10"],
  ["-nop -w hidden", "10"],
  ["powershell -sqbfafga", "11"],
  [url, "1"],
] as const)("among events and incidents, %j finds %s", async ([q, found]) => {
  expect(await hosts(asHosts(servedEvents), q)).toBe(found);
  expect(await incidents(q)).toBe(found);
});

test.for([
  [servedEvents, `path:${url}`, "1"],
  [servedEvents, `path:C:\\a.dll,Start,${url}`, "1 2"],
  [servedDevices, "indicator:2001:db8::/32", "10"],
  [servedInstallations, "", "1 2 10 11"],
  [servedInstallations, "name:Chrome version:<133.0.25", "1"],
  [servedInstallations, "version:<=133.0.25", "1 2"],
  [servedInstallations, "version:>133.0.25", "10"],
  [servedInstallations, "-version:>=100", "1 11"],
  [servedMissingPatches, "", "1 2 10 11"],
  [servedMissingPatches, "CVE-2024-3094", "1"],
  [servedUnpatchedDevices, "CVE‑2024‑3094, cve-2024-1111.", "1 10"],
] as const)("search %# finds its hosts in order", async ([served, q, found]) => {
  expect(await hosts(asHosts(served), q)).toBe(found);
});

test("a whole CVE is not found inside a longer one", async () => {
  const { items } = await parapet.page(servedCves, { q: "CVE-2024-3094" });
  expect(items).toMatchObject([{ id: "CVE-2024-3094" }]);
});

test("an indicator far into a long text is found", async () => {
  expect(await incidents("late-ws-10.example")).toBe("10");
});

test("a containment is found by its incident's hash", async () => {
  const incident = { account: parapet.north.accountId, id: "WS-11" };
  const { items } = await parapet.page(servedDevices, { q: "host:WS-11" });
  const devices = items.map(({ account, id }) => ({ account, id }));
  const { id } = await contain(parapet.as(), incident, { devices });

  for (const q of [md5, `hash:${md5.toUpperCase()}`])
    expect((await parapet.page(servedOperations, { q })).items).toMatchObject([{ id }]);
  expect((await parapet.page(servedOperations, { q: one })).total).toBe(0);
});
