import { expect, test } from "vitest";
import { z } from "zod";
import { simulate } from "@/simulator/test-bench";
import { day, isoTime } from "@/simulator/world/time";

const records = z.array(z.record(z.string(), z.unknown()));
const exported = z.object({ data: records, total_items: z.number() });

test("counters count the stored events, and a filter moves only its own family", async () => {
  const { control, generic } = await simulate();
  const get = (path: string) => generic.get(generic.endpoint(path));
  const device = await control.addDevice();
  const date = isoTime(Date.now() - 10 * day);
  await control.addEvent(device, 1, { was_run: true, accessed_data: true });
  await control.addEvent(device, 1, { date: date.slice(0, 19) });
  await control.addEvents(device, 9, 3, { security_event_date: date });

  expect(await get("/securityoverview/7")).toMatchObject({
    total_devices: 1,
    malware: { total_alerts: 1, total_executed: 1, total_external_communications: 0 },
    threats_by_av_counters: { total_phishing_detected_by_av: 0 },
  });
  expect(await get("/securityeventcounters/17?filter=33001%20AmongTheLast%20[7,3]")).toMatchObject({
    malware_counters: { total_alerts: 2, total_affected_devices: 1 },
    threats_by_av_counters: { total_phishing_detected_by_av: 0 },
  });
  expect(await get("/securityeventcounters/17?filter=32001%20AmongTheLast%20[24,4]")).toMatchObject(
    {
      malware_counters: { total_alerts: 1 },
      threats_by_av_counters: { total_phishing_detected_by_av: 3 },
    },
  );
  await control.setQuirks({ otherCounterNames: true });
  expect(await get("/securityeventcounters/8")).toEqual({
    programs_blocked: { total_programs_blocked: 0 },
  });
});

test("an export keeps the newest 3,000, and `skip` or a host name reaches the rest", async () => {
  const { control, generic } = await simulate();
  const get = (path: string) => generic.get(generic.endpoint(`/securityevents${path}`));
  const [quiet, noisy] = [await control.addDevice({ host_name: "A" }), await control.addDevice()];
  await control.addEvent(quiet, 2, { date: isoTime(Date.now() - day), item_name: "Oldest" });
  await control.addEvents(noisy, 2, 3000);

  const { data, total_items } = exported.parse(await get("/2/export/7"));
  expect([data.length, total_items]).toEqual([3000, 3000]);
  expect(data.filter(({ host_name }) => host_name === "A")).toEqual([]);
  expect(await get("/1/export/7")).toBeNull();
  expect(await get("/2/export/7?top=5&skip=3000")).toMatchObject({ data: [{ host_name: "A" }] });

  await control.setQuirks({ eventTotalIsTrue: true, documentedLikelihood: true });
  expect(exported.parse(await get("/2/export/7")).total_items).toBe(3001);
  expect(await get("/2/export/7?hostname=QQ%3D%3D")).toMatchObject({
    data: [{ item_name: "Oldest", like_lihood_of_being_malicious: 0 }],
  });
});

test("seeded events are of every type, and continue the incidents", async () => {
  const { generic } = await simulate({ devices: 40, incidents: 12 });
  const events: z.infer<typeof records> = [];
  for (let type = 1; type <= 19; type++) {
    const answer = await generic.get(generic.endpoint(`/securityevents/${type}/export/7`));
    events.push(...exported.parse(answer).data);
  }
  const incident = z.object({
    timestamp: z.string(),
    events: z.array(z.string()),
    threatDetails: z.object({ md5: z.string().optional(), path: z.string().optional() }),
    rule: z.string(),
  });
  const { items } = z.object({ items: z.array(incident) }).parse(await generic.get("/incidents"));

  expect(items).toHaveLength(8);
  expect(events.map(({ id }) => id)).toEqual(
    expect.arrayContaining(items.flatMap((item) => item.events)),
  );
  const first = items.find(({ rule }) => rule === "Ransom/Cryptor.LK");
  expect(events.find((event) => event.host_name === "FIN-LT-014" && event.was_run)).toMatchObject({
    hash: first?.threatDetails.md5,
    path: "C:\\Users\\finance07\\AppData\\inv_0412.exe",
    date: first?.timestamp.slice(0, 19),
  });
});
