import { expect, test } from "vitest";
import { simulate, type Caller } from "@/simulator/test-bench";

async function ids(caller: Caller, query: string) {
  const page = (await caller.get(`/incidents?duration=99999D&${query}`)) as {
    items: { id: string }[];
  };
  return page.items.map(({ id }) => id).join("");
}

async function fourIncidents() {
  const bench = await simulate();
  const add = (id: string, second: string, threatScore: number, status: string) =>
    bench.control.addIncident({
      id,
      timestamp: `2023-03-02T18:52:${second}Z`,
      threatScore,
      status,
    });
  await add("c", "20.500", 10, "closed");
  await add("a", "21.000", 2, "new");
  await add("d", "19.000", 9, "new");
  await add("b", "20.500", 5, "viewed");
  return bench;
}

test("a page has the whole count, the chosen fields and a cursor", async () => {
  const { generic } = await fourIncidents();

  expect(
    await generic.get("/incidents?duration=99999D&sortBy=id&limit=2&startAfter=a&fields=severity"),
  ).toEqual({
    count: 4,
    items: [{ severity: "Medium" }, { severity: "Critical" }],
    startAfter: { incidents: { id: "c" } },
  });
});

test("paging by time alone loses ties, and paging by time and id does not", async () => {
  const { generic } = await fourIncidents();
  const cursor = "startAfter=2023-03-02T18:52:20.500Z";

  expect(await ids(generic, "sortBy=timestamp&limit=2")).toBe("db");
  expect(await ids(generic, `sortBy=timestamp&${cursor}`)).toBe("a");
  expect(await ids(generic, `sortBy=timestamp,id&${cursor},b`)).toBe("ca");
  expect(await ids(generic, `sortBy=timestamp,id&sortOrder=desc&${cursor},c`)).toBe("bd");
});

test("an order that was read before follows later changes", async () => {
  const { control, generic } = await fourIncidents();
  expect(await ids(generic, "sortBy=lastUpdateTime")).toBe("dbca");

  await generic.send("PATCH", "/incidents/d", { status: "closed" });
  await control.removeIncident({ account: "ACC-1048213", id: "c" });
  await control.addIncident({ id: "e", timestamp: "2023-03-02 18:52:00+00:00" });

  expect(await ids(generic, "sortBy=lastUpdateTime")).toBe("ebad");
});

test("old incidents are listed only with a duration that reaches them", async () => {
  const { generic } = await fourIncidents();

  expect(await generic.get("/incidents")).toEqual({ count: 0, items: [] });
});

test("a query compares numbers, and && binds more tightly than OR", async () => {
  const { generic } = await fourIncidents();
  const query = encodeURIComponent("status:viewed OR threatScore:>5 && status:new");

  expect(await ids(generic, `query=${query}`)).toBe("db");
});

test("groupBy groups the page", async () => {
  const { generic } = await fourIncidents();

  expect(await generic.get("/incidents?duration=99999D&groupBy=status&fields=id")).toEqual({
    count: 4,
    groups: { new: [{ id: "d" }, { id: "a" }], viewed: [{ id: "b" }], closed: [{ id: "c" }] },
  });
});

test.each([
  "limit=1001",
  "limit=1&limit=2",
  "offset=1",
  "duration=30",
  "sortBy=colour",
  "startAfter=a",
  "sortBy=timestamp&startAfter=yesterday",
  "query=status:new%20OR%20",
])("%s is refused", async (query) => {
  const { generic } = await simulate();

  expect(await generic.status("GET", `/incidents?${query}`)).toBe(400);
});

test("spaced times have whole seconds, in records and in cursors", async () => {
  const { control, generic } = await fourIncidents();
  await control.setQuirks({ spacedTimes: true, groupedLists: true });

  expect(
    await generic.get("/incidents?duration=99999D&sortBy=timestamp&limit=1&fields=timestamp"),
  ).toEqual({
    count: 4,
    groups: { _default: [{ timestamp: "2023-03-02 18:52:19+00:00" }] },
    startAfter: { incidents: { timestamp: "2023-03-02 18:52:19+00:00" } },
  });
  await control.setQuirks({ groupedLists: false });
  const cursor = encodeURIComponent("2023-03-02 18:52:20+00:00,b");
  expect(await ids(generic, `sortBy=timestamp,id&startAfter=${cursor}`)).toBe("ca");
});

test("quirks spoil paging silently, or refuse what is specified", async () => {
  const { control, generic } = await fourIncidents();
  const path = "/incidents?duration=99999D&sortBy=id&limit=3&startAfter=b&fields=id";

  await control.setQuirks({ largestPage: 1, ignoreCursor: true });
  await control.setQuirks({ countIsPageSize: true, noStartAfter: true });
  expect(await generic.get(path)).toEqual({ count: 1, items: [{ id: "a" }] });

  await control.setQuirks({ refuseSortById: true, longestDurationDays: 90 });
  expect(await generic.status("GET", "/incidents?sortBy=id")).toBe(400);
  expect(await generic.status("GET", "/incidents?duration=91D")).toBe(400);
  expect(await generic.status("GET", "/incidents?sortBy=timestamp,id&duration=90D")).toBe(200);
});
