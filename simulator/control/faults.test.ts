import { expect, test } from "vitest";
import { simulate } from "@/simulator/test-bench";

const closing = ["PATCH", "/incidents/a", { status: "closed" }] as const;

async function oneIncident() {
  const bench = await simulate();
  const ref = await bench.control.addIncident({ id: "a" });
  await bench.control.clearCalls();
  return { ...bench, ref };
}

test.each([
  ["down", "broken", "new"],
  ["html", "200 <!do", "new"],
  ["error", '500 {"st', "new"],
  ["errorAfterEffect", '500 {"st', "closed"],
  ["rateLimit", '429 {"st', "new"],
  ["cutOff", "broken", "closed"],
  ["nullBody", "200 null", "new"],
  ["redirect", "302 ", "new"],
] as const)("under %s a write gets %j and leaves the incident %s", async (name, seen, status) => {
  const { control, generic, ref } = await oneIncident();
  await control.setFault(name);

  const outcome = await generic
    .fetch(...closing)
    .then(async (response) => `${response.status} ${(await response.text()).slice(0, 4)}`)
    .catch(() => "broken");

  expect(outcome).toBe(seen);
  expect(await control.statusOf(ref)).toBe(status);
});

test.each([
  ["hang", "new", "broken", "new"],
  ["hangAfterEffect", "closed", "broken", "closed"],
  ["slow", "new", 200, "closed"],
  ["slowAnswer", "closed", 200, "closed"],
] as const)("%s holds a write until the faults are cleared", async (name, during, seen, after) => {
  const { control, generic, ref } = await oneIncident();
  await control.setFault(name, { delayMs: 600_000 });

  const outcome = generic.status(...closing).catch(() => "broken");
  await expect.poll(() => control.calls()).toMatchObject([{ status: null }]);
  expect(await control.statusOf(ref)).toBe(during);
  await control.clearFaults();

  expect(await outcome).toBe(seen);
  expect(await control.statusOf(ref)).toBe(after);
});

test("an endless answer goes on for as long as it is read", async () => {
  const { control, generic } = await simulate();
  await control.setFault("endless", { times: 1 });

  const reader = (await generic.fetch("GET", "/incidents")).body!.getReader();
  for (let bytes = 0; bytes < 5_000_000;) bytes += (await reader.read()).value!.length;
  await reader.cancel();

  expect(await generic.status("GET", "/incidents")).toBe(200);
});

test("a fault hits only the calls that it was set for", async () => {
  const { control, generic, watchguard } = await simulate();
  const calls = { account: "ACC-1048213", path: "/incidents$", after: 1, times: 1 };
  await control.setFault("error", { ...calls, status: 502 });

  expect([
    await generic.status("GET", "/incidents"),
    await watchguard.status("GET", "/incidents"),
    await generic.status("GET", "/actions"),
    await generic.status("GET", "/incidents?limit=1"),
    await generic.status("GET", "/incidents"),
  ]).toEqual([200, 200, 200, 502, 200]);
});

test("the call log has no credentials", async () => {
  const { control, generic } = await oneIncident();
  await generic.signIn();
  await generic.send("PATCH", "/incidents/a", { status: "closed", password: "hunter2" });

  const at = expect.any(Number);
  expect(await control.calls()).toEqual([
    { at, method: "POST", path: "/oauth/token", query: {}, account: "ACC-1048213", status: 200 },
    {
      at,
      method: "PATCH",
      path: "/rest/threatsync/management/v1/ACC-1048213/incidents/a",
      query: {},
      account: "ACC-1048213",
      status: 400,
      body: { status: "closed", password: "(hidden)" },
    },
  ]);
});

test("a web page cannot use the control routes", async () => {
  const { url } = await simulate();
  const headers = { Origin: "https://site.example" };

  const response = await fetch(`${url}/control/expire-tokens`, { method: "POST", headers });

  expect(response.status).toBe(403);
});
