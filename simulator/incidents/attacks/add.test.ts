import { expect, onTestFinished, test } from "vitest";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator } from "@/simulator/start";
import { Caller } from "@/simulator/test-bench";

async function open(seed: number) {
  const simulator = await startSimulator({ seed });
  onTestFinished(() => simulator.close());
  const caller = new Caller(simulator.url, simulator.accounts[0]);
  await caller.signIn();
  return {
    control: new SimulatorControl(simulator.url),
    listed: async () =>
      (await caller.fetch("GET", "/incidents?limit=1000&duration=32D&includeActions=true")).text(),
  };
}

test("the service lists every incident of the attacks, and never its story", async () => {
  const { control, listed } = await open(1);
  const added = await control.addAttacks();
  const text = await listed();

  expect(new Set(added.map(({ story }) => story)).size).toBe(9);
  expect(added.filter(({ id }) => !text.includes(id))).toEqual([]);
  expect(text).not.toMatch(/"story"|stolenAccount|webShell|poisonedUpdate|slowIntrusion/);
});

test("a seed gives the same attacks each time, and another seed gives others", async () => {
  const stories = async (seed: number) =>
    (await (await open(seed)).control.addAttacks()).map(({ id, story }) => [id, story]);
  const first = await stories(1);

  expect(await stories(1)).toEqual(first);
  expect(await stories(2)).not.toEqual(first);
});

test("held incidents are listed once released, and a wrong id releases none", async () => {
  const { control } = await open(1);
  const { id } = (await control.addAttacks({ hold: true }))[0]!;

  await expect(control.releaseIncidents([id, "other"])).rejects.toThrow("the id other");
  expect(await control.incidents()).toEqual([]);
  await control.releaseIncidents([id]);
  expect(await control.incidents()).toMatchObject([{ id }]);
});
