import { expect, onTestFinished, test } from "vitest";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator } from "@/simulator/start";
import { Caller } from "@/simulator/test-bench";

async function open(devices: number) {
  const simulator = await startSimulator({ devices, incidents: 8 });
  onTestFinished(() => simulator.close());
  const caller = new Caller(simulator.url, simulator.accounts[0]);
  await caller.signIn();
  return { control: new SimulatorControl(simulator.url), caller };
}

test("each start of the ransomware has its own file, address, domains, devices and users", async () => {
  const { control, caller } = await open(600);
  const seeded = (await control.incidents()).map(({ id }) => id);
  const one = await control.startRansomware({ seconds: 0 });
  const other = await control.startRansomware({ seconds: 0 });
  await expect.poll(() => control.incidents()).toHaveLength(24);

  async function cluesOf(ids: string[]) {
    const all = ids.map(async (id) => (await caller.fetch("GET", `/incidents/${id}`)).json());
    const clues = (await Promise.all(all)).flatMap((one) => [one.user, ...one.threatMetadata]);
    return new Set(clues.filter((clue) => clue !== null && !/^T1\d{3}/.test(clue)));
  }
  const tellings = await Promise.all([seeded, one.incidents, other.incidents].map(cluesOf));
  const all = tellings.flatMap((clues) => [...clues]);
  const shared = new Set(all.filter((clue, place) => all.indexOf(clue) !== place));

  expect([one.file, other.file]).toEqual(["inv_0413.exe", "inv_0414.exe"]);
  const hash = expect.stringMatching(/^[\da-f]{32,64}$/);
  expect([...shared]).toEqual(["WINWORD.EXE", hash, hash, "powershell.exe", hash, hash]);
});

test("the ransomware's later incidents are not listed before their time", async () => {
  const { control } = await open(600);
  await control.startRansomware({ seconds: 3_600 });

  await expect.poll(() => control.incidents()).toHaveLength(9);
});

test("without enough devices, the ransomware is refused", async () => {
  const { control } = await open(0);

  await expect(control.startRansomware()).rejects.toThrow("needs a server and four computers");
});
