import { expect, onTestFinished, test, vi } from "vitest";
import { simulate } from "@/simulator/test-bench";

async function bench() {
  const { control, generic } = await simulate({ actionMs: 1 });
  return {
    control,
    generic,
    post: async (path: string, body: object) =>
      (await generic.send("POST", generic.endpoint(path), body)).body,
    states: async () => (await control.devices()).map(({ isolationState }) => isolationState),
  };
}

test("an offline device is isolated only once it is back", async () => {
  const { control, post, states } = await bench();
  const [here, away] = [await control.addDevice(), await control.addDevice({}, { offline: true })];

  await post("/devices/isolation", { device_ids: [away.id, here.id] });
  await expect.poll(states).toEqual([1, 2]);
  await control.setOnline(away, true);

  await expect.poll(states).toEqual([1, 1]);
});

test("a held release ends when the hold does", async () => {
  const { control, post, states } = await bench();
  const { id } = await control.addDevice({ isolation_state: 1 });
  await control.setQuirks({ holdDevices: true });

  await post("/devices/noisolation", { device_ids: [id] });
  expect(await states()).toEqual([3]);
  await control.setQuirks({ holdDevices: false });

  await expect.poll(states).toEqual([0]);
});

test("unknown and unprocessed devices are left out, and untouched", async () => {
  const { control, post } = await bench();
  const [done, left] = [await control.addDevice(), await control.addDevice()];
  await control.setQuirks({ unprocessedDevices: [left.id] });
  const request = {
    device_ids: [done.id, left.id, "stranger"],
    action_type: 1,
    count_down_type: 1,
  };

  expect(await post("/devices/action", request)).toEqual({
    processed_device_ids: [done.id],
    no_executed_by_not_found_device_ids: [expect.any(String), "stranger"],
  });
  expect(await control.devices()).toMatchObject([{ reboots: 1 }, { reboots: 0 }]);
});

test("a reboot stays requested through its countdown and the restart", async () => {
  const { control, generic, post } = await bench();
  const { id } = await control.addDevice(
    {},
    { protection: { protection_engine_update_status: 3 } },
  );
  const status = () => generic.get(generic.endpoint("/devicesprotectionstatus"));
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());

  await post("/devices/action", { device_ids: [id], action_type: 1, count_down_type: 2 });
  expect(await status()).toMatchObject({ data: [{ reboot_requested: true }] });
  // Fake timers would also expire the HTTP client's own.
  timers.mock.calls.find(([, delayMs]) => delayMs === 920_000)?.[0]();

  expect(await status()).toMatchObject({
    data: [{ reboot_requested: false, protection_engine_update_status: 2 }],
  });
});

test("an isolation through the incident service shows on the device", async () => {
  const { control, generic, states } = await bench();
  const { id } = await control.addDevice();

  await generic.send("POST", "/actions", { command: "isolate", parameters: {}, entityId: id });

  await expect.poll(states).toEqual([1]);
});

test("a linked configuration shows on the device", async () => {
  const { control, generic } = await bench();
  const { id } = await control.addDevice();
  const audit = (await control.configurations()).find(({ name }) => name === "Audit only");
  const path = generic.endpoint(`/managedconfigurations/2/${audit?.id ?? ""}`);

  const response = await generic.fetch("PATCH", path, { device_ids: [id] });

  expect([response.status, await response.json()]).toEqual([
    200,
    { no_executed_by_not_found_device_ids: [] },
  ]);
  expect(await generic.get(generic.endpoint("/devices"))).toMatchObject({
    data: [{ security_configuration_name: "Audit only" }],
  });
});
