import { expect, test } from "vitest";
import { simulate, type Caller } from "@/simulator/test-bench";

interface Page {
  data: Record<string, unknown>[];
  total_items: number | null;
}

const list = async (caller: Caller, path: string) =>
  (await caller.get(caller.endpoint(path))) as Page;
const names = ({ data }: Page) => data.map((record) => record.host_name);

test("an answer holds 3,000 devices at most, and $skip reaches the rest unless told not to", async () => {
  const { control, generic } = await simulate({ devices: 7000 });

  expect((await list(generic, "/devices?$top=5000")).data).toHaveLength(3000);
  expect((await list(generic, "/devices?$skip=3000")).data).toHaveLength(500);
  await control.setQuirks({ skipStopsAt3000: true });
  expect(await list(generic, "/devices?$skip=3000&$count=true")).toEqual({
    data: [],
    total_items: 3500,
  });
});

test("devices are searched, ordered and paged", async () => {
  const { control, generic } = await simulate();
  await control.addDevices(10);
  await control.addDevices(2);

  const page = await list(generic, "/devices?$search=bulk-1&$orderby=hostname+desc&$skip=1&$top=2");

  expect(names(page)).toEqual(["BULK-11", "BULK-10"]);
  expect(page.total_items).toBeNull();
});

test.each([
  "/devices?$top=0",
  "/devices?$orderby=host_name+asc",
  "/devices?$orderby=hostname%2Basc",
  "/devicesprotectionstatus?$config=true",
  "/managedconfigurations/4",
  "/installers?platformId=1",
])("%s is refused", async (path) => {
  const { generic } = await simulate();

  expect(await generic.status("GET", generic.endpoint(path))).toBe(400);
});

test("an added device is served as given, however wrong", async () => {
  const { control, generic } = await simulate();
  await control.addDevice(
    { type: "kiosk", last_connection: null },
    { omit: ["domain"], protection: { firewall_status: 99 } },
  );

  const [device] = (await list(generic, "/devices?$config=false")).data;
  expect(device).toMatchObject({
    type: "kiosk",
    last_connection: null,
    security_configuration_id: null,
  });
  expect(device).not.toHaveProperty("domain");
  expect((await list(generic, "/devicesprotectionstatus")).data).toMatchObject([
    { device_type: "kiosk", firewall_status: 99, file_antivirus_status: 1 },
  ]);
});

test("every endpoint of a seeded incident is a listed device", async () => {
  const { control, generic } = await simulate({ incidents: 300, devices: 1200 });
  const ids = new Set((await control.devices()).map(({ id }) => id));
  const { items } = (await generic.get("/incidents?limit=1000&duration=365D")) as {
    items: { entityIds: string[] }[];
  };

  const strangers = items.flatMap(({ entityIds }) => entityIds).filter((id) => !ids.has(id));

  expect(ids.size).toBe(600);
  expect(strangers.filter((id) => !id.startsWith("FB-"))).toEqual([]);
});

test("licences add up to the devices", async () => {
  const { control, generic } = await simulate();
  await control.addDevices(260);
  await control.addDevices(3, { license_status: 1 });

  expect(await generic.get(generic.endpoint("/licenses"))).toMatchObject({
    product_license_counter: [
      {
        assigned_licenses: 260,
        unassigned_licenses: 40,
        without_license_devices: 3,
        license_items: [{ amount: 250 }, { amount: 50 }],
      },
    ],
  });
});

test("an account without the licence is refused", async () => {
  const { control, generic } = await simulate();
  await control.setQuirks({ noEndpointLicence: true });

  expect(await generic.status("GET", generic.endpoint("/unmanageddevices"))).toBe(403);
});
