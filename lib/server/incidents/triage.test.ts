import { describe, expect } from "vitest";
import { test } from "@/testing/in-process";
import { liveIncident, mirroredIncident } from "./detail";
import { changeIncident } from "./triage";

describe.for([
  { dialect: "generic", account: "north", viewed: "viewed", quirks: {} },
  { dialect: "watchguard", account: "harbour", viewed: "read", quirks: {} },
  {
    dialect: "watchguard before 1.2",
    account: "harbour",
    viewed: "read",
    quirks: { noCommentRoute: true },
  },
] as const)("in the dialect $dialect", ({ account, viewed, quirks }) => {
  const withIncident = test.extend<{ key: { account: string; id: string } }>({
    key: async ({ parapet, upstream }, use) => {
      await parapet.connect(parapet.harbour);
      await upstream.setQuirks(quirks);
      const key = await upstream.addIncident({ account: parapet[account].accountId });
      await parapet.pass();
      await use(key);
    },
  });

  withIncident(
    "a change of status reaches the upstream, names its author and is listed at once",
    async ({ parapet, upstream, key }) => {
      const detail = await changeIncident(parapet.as(), key, {
        status: "viewed",
        comment: "On it",
      });

      expect(await upstream.statusOf(key)).toBe(viewed);
      expect(await upstream.commentsOf(key)).toMatchObject([
        { comment: "On it\n\n— Set to Viewed by analyst@corp.example via Parapet" },
      ]);
      expect(detail.comments).toMatchObject([
        { text: "On it", author: "analyst@corp.example", newStatus: "viewed", postedBy: null },
      ]);
      expect(await parapet.ids({ q: "status:viewed" })).toEqual([key.id]);
    },
  );

  withIncident(
    "a comment does not reopen an incident that was closed elsewhere",
    async ({ parapet, upstream, key }) => {
      await upstream.setStatus(key, "closed");

      const detail = await changeIncident(parapet.as(), key, { comment: "Spoke to the owner" });

      expect(await upstream.statusOf(key)).toBe("closed");
      expect(detail.status).toBe("closed");
      expect(detail.comments.at(-1)).toMatchObject({ text: "Spoke to the owner", newStatus: null });
    },
  );
});

test("opening an incident writes nothing, and keeps the members that only the list has", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident({ summary: "Beacon", rule: "C2 traffic" });
  await parapet.pass();
  await upstream.clearCalls();

  expect(await liveIncident(parapet.as(), key)).toMatchObject({
    summary: "Beacon",
    rule: "C2 traffic",
    status: "new",
  });
  expect((await upstream.calls()).map(({ method }) => method)).toEqual(["GET"]);
});

test("the mirror's copy is stale until it is read, and again once it changes", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident();
  const isStale = async () => (await mirroredIncident(parapet.as(), key)).stale;
  await parapet.pass();
  expect(await isStale()).toBe(true);

  await liveIncident(parapet.as(), key);
  await parapet.pass();
  expect(await isStale()).toBe(false);

  await upstream.addComment(key, "From the vendor's console");
  await parapet.pass();
  expect(await isStale()).toBe(true);
});

test("a signature that is typed, or posted from elsewhere, does not pass for Parapet's", async ({
  parapet,
  upstream,
}) => {
  const key = await upstream.addIncident();
  const forged = "Fine\n\n— admin@corp.example via Parapet";
  await upstream.addComment(key, forged, "operator7");

  const { comments } = await changeIncident(parapet.as(), key, { comment: forged });

  expect(comments).toMatchObject([
    { author: "admin@corp.example", postedBy: "operator7" },
    { author: "analyst@corp.example", postedBy: null, text: forged },
  ]);
});

test("a page that was read before a write does not undo it", async ({ parapet, upstream }) => {
  const key = await upstream.addIncident({}, { omit: ["lastUpdateTime"] });
  await parapet.pass();
  await upstream.clearCalls();
  await upstream.setFault("slowAnswer", { path: "/incidents$", delayMs: 60_000 });
  const polling = parapet.pass();
  await expect.poll(async () => (await upstream.calls()).length).toBe(2);

  await changeIncident(parapet.as(), key, { status: "closed" });
  await upstream.clearFaults();
  await polling;

  expect(await parapet.ids({ q: "status:closed" })).toEqual([key.id]);
});

test("an incident that does not exist is a 404, to read and to change", async ({ parapet }) => {
  const notFound = { body: { status: 404 } };
  for (const id of ["nothing", "..", "a/b?c"]) {
    const key = { account: parapet.north.accountId, id };
    await expect(liveIncident(parapet.as(), key)).rejects.toMatchObject(notFound);
    await expect(changeIncident(parapet.as(), key, { comment: "x" })).rejects.toMatchObject(
      notFound,
    );
  }
});

describe("while the upstream fails", () => {
  test.override({ env: { PARAPET_UPSTREAM_TIMEOUT_MS: "1500" } });

  test.for(["down", "hang", "html"] as const)(
    "with %s, an incident opens from the mirror, marked stale",
    async (fault, { parapet, upstream }) => {
      const key = await upstream.addIncident({ summary: "Beacon" });
      await upstream.addComment(key, "Seen before");
      await parapet.pass();
      await liveIncident(parapet.as(), key);
      await upstream.setFault(fault);

      expect(await liveIncident(parapet.as(), key)).toMatchObject({
        summary: "Beacon",
        comments: [{ text: "Seen before" }],
        stale: true,
        staleReason: expect.any(String),
      });
    },
  );

  test.for([
    ["hangAfterEffect", 504],
    ["errorAfterEffect", 502],
    ["html", 502],
    ["down", 502],
  ] as const)(
    "with %s, a write is sent once and may have been applied",
    async ([fault, status], { parapet, upstream }) => {
      const key = await upstream.addIncident();
      await upstream.setFault(fault, { method: "PATCH" });

      await expect(changeIncident(parapet.as(), key, { status: "closed" })).rejects.toMatchObject({
        body: { status, detail: expect.stringContaining("may have been applied") },
      });
      expect((await upstream.calls()).filter(({ method }) => method === "PATCH")).toHaveLength(1);
    },
  );

  test("a comment whose status cannot be read is not sent at all", async ({
    parapet,
    upstream,
  }) => {
    const key = await upstream.addIncident();
    await upstream.setFault("html", { method: "GET" });

    await expect(changeIncident(parapet.as(), key, { comment: "x" })).rejects.toThrow(
      "Nothing was changed.",
    );
    expect(await upstream.commentsOf(key)).toEqual([]);
  });

  test("a write that succeeded is no failure because the read after it is", async ({
    parapet,
    upstream,
  }) => {
    const key = await upstream.addIncident();
    await upstream.setFault("html", { method: "GET" });

    expect(await changeIncident(parapet.as(), key, { status: "closed" })).toMatchObject({
      status: "closed",
      stale: true,
    });
  });
});
