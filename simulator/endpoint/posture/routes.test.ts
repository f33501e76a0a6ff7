import { expect, test } from "vitest";
import { simulate } from "@/simulator/test-bench";

test("a page of software crosses devices, and follows removals", async () => {
  const { control, generic } = await simulate();
  const get = (query: string) => generic.get(generic.endpoint(`/softwareinventory?${query}`));
  const [first, second] = [await control.addDevice(), await control.addDevice({ host_name: "B" })];
  for (const name of ["a", "b"]) await control.addSoftware(first, { name });
  for (const name of ["c", "d", "e"]) await control.addSoftware(second, { name });

  expect(await get("$skip=1&$top=2&$count=true")).toMatchObject({
    data: [{ name: "b" }, { name: "c", host_name: "B" }],
    total_items: 5,
  });
  expect(await get("$skip=2&$filter=4001%20Eq%20%22B%22")).toMatchObject({ data: [{ name: "e" }] });
  await control.removeSoftware(second, "d");
  await control.removeDevice(first);
  expect(await get("")).toMatchObject({ data: [{ name: "c" }, { name: "e" }] });
});

test("patches are filtered by CVE, and by text that holds an operator", async () => {
  const { control, generic } = await simulate();
  const find = (filter: string) =>
    generic.get(generic.endpoint(`/patchavailability?$filter=${encodeURIComponent(filter)}`));
  const device = await control.addDevice();
  await control.addPatch(device, { patch_id: "p", patch_cve_ids: ["CVE-2026-900001"] });
  await control.addPatch(device, { patch_id: "q", program_name: "Scan And Print" });

  expect(await find("26008 Eq CVE-2026-900001")).toMatchObject({ data: [{ patch_id: "p" }] });
  expect(await find('26004 Contains "n And p" And 26018 Eq 0')).toMatchObject({
    data: [{ patch_id: "q" }],
  });
  await control.removePatch(device, "p");
  expect(await find("26003 Eq 202")).toMatchObject({ data: [{ patch_id: "q" }] });
});

test("wrong parameters are a 400, and a missing licence a 403 on its own calls", async () => {
  const { control, generic } = await simulate();
  await control.setQuirks({ unlicensed: ["software"] });
  const expected = {
    "/securityoverview/2": 400,
    "/securityeventcounters/64": 400,
    "/securityeventcounters/1?filter=32001+AmongTheLast+[7,3]": 400,
    "/securityeventcounters/1?filter=32001%20AmongTheLast%20%5B7,3%5D": 400,
    "/securityevents/20/export/7": 400,
    "/securityevents/1/export/30": 400,
    "/securityevents/1/export/7?hostname=WS-1": 400,
    "/riskassessment/statisticsbydate/1": 400,
    "/riskassessment/detectedrisks?$filter=72001%20Eq%2040": 400,
    "/riskassessment/devicesrisk?$orderby=hostname+asc": 400,
    "/riskassessment/devicesrisk?$filter=9001%20NotAmongTheLast%20[3,3]": 200,
    "/patchavailability?$filter=4001%20Eq%20WS-1": 400,
    "/patchavailability": 200,
    "/softwareinventory": 403,
  };

  const statuses: Record<string, number> = {};
  for (const path of Object.keys(expected)) {
    statuses[path] = await generic.status("GET", generic.endpoint(path));
  }
  expect(statuses).toEqual(expected);
});
