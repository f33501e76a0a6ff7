import { expect } from "vitest";
import { HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { deviceOf, onDevices } from "@/testing/devices";
import { test, type InProcess } from "@/testing/in-process";
import { admin, later, outcomes } from "@/testing/operations";

const failNextCommand = ({ upstream }: InProcess, fault: "error" | "errorAfterEffect" = "error") =>
  upstream.setFault(fault, { method: "POST", path: "/devices/", times: 1 });

test.for(["in Parapet", "at the vendor"])(
  "an offline laptop's isolation is over once it is released %s, whatever is done to it later",
  async (where, { parapet, upstream }) => {
    const laptop = await upstream.addDevice({ type: 2 }, { offline: true });
    await parapet.pass();
    const until = toIso(parapet.services.now() + HOUR);
    const isolation = await onDevices(parapet.as(), "isolate", [laptop], { until });
    expect(outcomes(await later(parapet, isolation))).toEqual(["sent"]);

    if (where === "in Parapet") await onDevices(parapet.as(admin), "release", [laptop]);
    else await upstream.changeDevice(laptop, { isolation_state: 0 });
    await parapet.pass();
    if (where === "in Parapet") await upstream.setOnline(laptop, true);
    expect(outcomes(await later(parapet, isolation))).toEqual(["superseded"]);

    await upstream.changeDevice(laptop, { isolation_state: 1 });
    await parapet.pass(2 * HOUR);
    expect(outcomes(await later(parapet, isolation, MINUTE))).toEqual(["superseded"]);
    expect(await deviceOf(parapet, laptop)).toMatchObject({
      isolation: "isolated",
      isolationRecord: null,
    });
  },
);

test("a reboot that is waiting does not confirm a second that failed", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice();
  await parapet.pass();
  const reboot = (delayMinutes: number) =>
    onDevices(parapet.as(admin), "reboot", [device], { options: { delayMinutes } });
  expect(outcomes(await later(parapet, await reboot(480)))).toEqual(["confirmed"]);

  await failNextCommand(parapet);
  const now = await reboot(0);
  await parapet.pass();

  expect(outcomes(await later(parapet, now, MINUTE))).toEqual(["unknown"]);
});

test("a second isolation that fails is not confirmed by the first, and leaves its end", async ({
  parapet,
  upstream,
}) => {
  const devices = [await upstream.addDevice(), await upstream.addDevice({}, { offline: true })];
  await parapet.pass();
  const until = toIso(parapet.services.now() + HOUR);
  await later(parapet, await onDevices(parapet.as(), "isolate", devices, { until }));

  await failNextCommand(parapet);
  const options = { allowedPrograms: ["remote.exe"] };
  const second = await onDevices(parapet.as(admin), "isolate", devices, { options });
  await parapet.pass();
  await upstream.setOnline(devices[1]!, true);

  expect(outcomes(await later(parapet, second, MINUTE))).toEqual(["unknown", "unknown"]);
  for (const device of devices) {
    expect(await deviceOf(parapet, device)).toMatchObject({
      isolation: "isolated",
      isolationRecord: { by: "analyst@corp.example", until },
    });
  }
});

test("with no answer, only a change confirms, even if the mirror was behind", async ({
  parapet,
  upstream,
}) => {
  const [fresh, already] = [await upstream.addDevice(), await upstream.addDevice()];
  await parapet.pass();
  await upstream.changeDevice(already, { isolation_state: 1 });

  await failNextCommand(parapet, "errorAfterEffect");
  const isolation = await onDevices(parapet.as(), "isolate", [fresh, already]);
  await parapet.pass();

  expect(outcomes(await later(parapet, isolation))).toEqual(["confirmed", "unknown"]);
  expect((await deviceOf(parapet, fresh)).isolationRecord).toMatchObject({
    by: "analyst@corp.example",
    needsApproval: false,
  });
  expect((await deviceOf(parapet, already)).isolationRecord).toBeNull();
});

test("a command that was accepted and shows late does not confirm a second that failed", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice();
  await parapet.pass();
  const reboot = (delayMinutes: number) =>
    onDevices(parapet.as(admin), "reboot", [device], { options: { delayMinutes } });
  await later(parapet, await reboot(480));
  await upstream.changeDevice(device, { reboot_requested: false });

  await failNextCommand(parapet);
  const second = await reboot(0);
  await parapet.pass();
  await upstream.changeDevice(device, { reboot_requested: true });

  expect(outcomes(await later(parapet, second))).toEqual(["unknown"]);
});
