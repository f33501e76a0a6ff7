import { createHmac } from "node:crypto";
import { expect } from "vitest";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import type { InProcess } from "@/testing/in-process";
import { critical, hook, settle, test } from "@/testing/notifications";
import { admin } from "@/testing/operations";
import { allWebhooks, changeWebhook, dropWebhook, tryWebhook } from "./webhooks";

test.beforeEach(({ parapet }) => settle(parapet));

async function raise(parapet: InProcess, summary: string) {
  const incident = await parapet.upstream.addIncident(critical(parapet, summary));
  await settle(parapet);
  return incident;
}

const lastResult = async (parapet: InProcess) =>
  (await allWebhooks(parapet.as(admin)))[0]?.lastResult;

test("signed JSON can be checked with the secret, which is stored sealed and never shown again", async ({
  parapet,
  receiver,
}) => {
  await raise(parapet, "Before the webhook");
  const { signingSecret = "" } = await hook(parapet, receiver);

  const { account, id } = await raise(parapet, "Ransomware");

  expect(receiver.received).toHaveLength(1);
  const { headers, body, json } = receiver.received[0]!;
  expect(json).toMatchObject({
    id: headers["parapet-delivery"],
    event: "criticalIncident",
    subject: { type: "incident", account, id },
    accounts: [account],
    title: "Critical incident: Ransomware",
    url: `http://localhost:${parapet.settings.port}/incidents/${account}/${id}`,
  });
  const digest = createHmac("sha256", signingSecret).update(
    `${headers["parapet-timestamp"]}.${body}`,
  );
  expect(headers["parapet-signature"]).toBe(`sha256=${digest.digest("hex")}`);
  const rows = await parapet.services.db.selectFrom("webhooks").selectAll().execute();
  expect(JSON.stringify([rows, await allWebhooks(parapet.as(admin))])).not.toMatch(
    new RegExp(`secret-path|${signingSecret}`),
  );
});

test("hostile text reaches Slack and Teams defanged, in plain elements, beside one link", async ({
  parapet,
  receiver,
}) => {
  await hook(parapet, receiver, { format: "slack" });
  await hook(parapet, receiver, { format: "teams" });

  await raise(parapet, "<!channel> @here [x](https://evil.example)");

  const text = "Critical incident: ‹!channel› [at]here [x] (https[:]//evil[.]example)";
  const [slack] = receiver.received.filter(({ json }) => json.blocks);
  const [teams] = receiver.received.filter(({ json }) => json.attachments);
  expect(slack?.json).toMatchObject({
    text,
    mrkdwn: false,
    blocks: [{ text: { type: "plain_text", text } }, { text: { type: "plain_text" } }, {}],
  });
  expect(teams?.json.attachments[0].content.body[0].inlines).toMatchObject([
    { type: "TextRun", text },
  ]);
  for (const { body } of receiver.received)
    expect(body.match(/\w+:\/\/\w+/g)).toEqual(["http://localhost"]);
});

test("a failure is tried again under the same id, no sooner than the receiver asks", async ({
  parapet,
  receiver,
}) => {
  await hook(parapet, receiver);
  receiver.answer({ status: 429, headers: { "Retry-After": "120" } }, { status: 503 });
  await raise(parapet, "First");
  await raise(parapet, "Second");
  await parapet.pass(MINUTE);
  expect(receiver.received).toHaveLength(1);
  expect(await lastResult(parapet)).toMatchObject({
    delivered: false,
    detail: "The receiver answered 429.",
    retryAt: expect.any(String),
  });

  await parapet.pass(MINUTE);
  await parapet.pass(10_000);

  expect(receiver.titles().map((title) => title.slice(19))).toEqual([
    "First",
    "First",
    "First",
    "Second",
  ]);
  expect(new Set(receiver.received.map(({ json }) => json.id)).size).toBe(2);
  expect(await lastResult(parapet)).toMatchObject({ delivered: true, retryAt: null });
});

test.for(["a new address", "a test that arrives"])(
  "%s ends the wait that the broken receiver asked for",
  async (repair, { parapet, receiver }) => {
    const { id } = await hook(parapet, receiver);
    receiver.answer({ status: 429, headers: { "Retry-After": "3600" } }, { status: 503 });
    await raise(parapet, "First");
    await raise(parapet, "Second");
    await changeWebhook(parapet.as(admin), id, { name: "Renamed" });
    expect((await tryWebhook(parapet.as(admin), id)).lastResult?.retryAt).not.toBeNull();
    await parapet.pass();
    expect(receiver.received).toHaveLength(2);

    if (repair === "a new address")
      await changeWebhook(parapet.as(admin), id, { url: `${receiver.url}/new` });
    else await tryWebhook(parapet.as(admin), id);
    await parapet.pass(0);

    expect(receiver.titles().slice(-2)).toEqual([
      "Critical incident: First",
      "Critical incident: Second",
    ]);
  },
);

test("a refusal from an address that was replaced during the call does not lose the message", async ({
  parapet,
  receiver,
}) => {
  const { id } = await hook(parapet, receiver);
  const replace = () => changeWebhook(parapet.as(admin), id, { url: `${receiver.url}/new` });
  receiver.answer({ status: 404, after: replace });

  await raise(parapet, "Ransomware");

  expect(receiver.received.map(({ path }) => path)).toEqual([
    "/hooks/secret-path",
    "/hooks/secret-path/new",
  ]);
});

test("a message is given up after twenty tries", async ({ parapet, receiver }) => {
  await hook(parapet, receiver);
  receiver.answer(...Array.from({ length: 30 }, () => ({ status: 500 })));
  await raise(parapet, "Lost");

  for (let step = 0; step < 21; step++) await parapet.pass(5 * MINUTE);

  expect(receiver.received).toHaveLength(20);
  expect((await lastResult(parapet))?.detail).toBe(
    "The receiver answered 500. The message was given up.",
  );
});

test("a redirect is neither followed nor tried again", async ({ parapet, receiver }) => {
  await hook(parapet, receiver);
  receiver.answer({ status: 307, headers: { Location: "/elsewhere" } });
  await raise(parapet, "Moved");
  await parapet.pass(HOUR);

  expect(receiver.received.map(({ path }) => path)).toEqual(["/hooks/secret-path"]);
  expect((await lastResult(parapet))?.detail).toContain("never follows a redirect");
});

test("in chat a flood is one summary, and what follows it waits for the next minute", async ({
  parapet,
  upstream,
  receiver,
}) => {
  await hook(parapet, receiver, { format: "slack" });
  const headings = () => receiver.received.map(({ json }) => json.text);
  await upstream.addIncidents(40, critical(parapet, "Worm"));
  await settle(parapet);
  await raise(parapet, "Straggler");
  expect(headings()).toEqual(["40 critical incidents"]);
  expect(receiver.received[0]?.body).toContain("And 35 more.");

  await parapet.pass(MINUTE);

  expect(headings()).toEqual(["40 critical incidents", "Critical incident: Straggler"]);
});

test("signed JSON gets a flood as one message for each incident, within the minute", async ({
  parapet,
  upstream,
  receiver,
}) => {
  await hook(parapet, receiver);
  await upstream.addIncidents(40, critical(parapet, "Worm"));
  await settle(parapet);

  const messages = receiver.received.map(({ json }) => json);
  expect(messages).toMatchObject(Array(40).fill({ event: "criticalIncident", count: 1 }));
  expect(messages.map(({ subject }) => subject.id).sort()).toEqual((await parapet.ids()).sort());
  expect(new Set(messages.map(({ id }) => id)).size).toBe(40);
});

test("a wider choice of events brings out nothing old, and deleting ends the retries", async ({
  parapet,
  receiver,
}) => {
  const { id } = await hook(parapet, receiver, { events: ["syncStopped"] });
  await raise(parapet, "Not chosen");
  await changeWebhook(parapet.as(admin), id, { events: ["criticalIncident"] });
  receiver.answer({ status: 500 });
  await raise(parapet, "Chosen");
  await dropWebhook(parapet.as(admin), id);
  await parapet.pass(HOUR);

  expect(receiver.titles()).toEqual(["Critical incident: Chosen"]);
});

const impatient = test.extend({ env: { PARAPET_UPSTREAM_TIMEOUT_MS: "1000" } });

impatient(
  "a test says what went wrong, without the address or the receiver's words",
  async ({ parapet, receiver }) => {
    const { id } = await hook(parapet, receiver);
    const tried = async () => (await tryWebhook(parapet.as(admin), id)).lastResult?.detail;
    receiver.answer({ status: 404 }, "hang");

    expect(await tried()).toBe("The receiver answered 404. Check the address.");
    expect(await tried()).toBe("The receiver did not answer in time.");
    expect(await tried()).toBe("The receiver answered 200.");
    expect(receiver.titles()).toEqual(Array(3).fill("A test from Parapet"));
  },
);
