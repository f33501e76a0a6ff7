// The in-process services with the watcher running, and a receiver for their webhooks.
import { webhookInput } from "@/lib/model/notifications/webhook";
import type { Person } from "@/lib/model/people/people";
import { toIso } from "@/lib/model/time/time";
import { ownNotices } from "@/lib/server/notifications/personal";
import { startWatching } from "@/lib/server/notifications/watcher";
import { createWebhook } from "@/lib/server/notifications/webhooks";
import { test as base, type InProcess } from "./in-process";
import { admin } from "./operations";
import { startReceiver, type Receiver } from "./receiver";

export const test = base.extend<{ receiver: Receiver; watching: void }>({
  receiver: async ({}, use) => {
    const receiver = await startReceiver();
    await use(receiver);
    receiver.close();
  },
  watching: [
    async ({ parapet }, use) => use(await startWatching(parapet.services)),
    { auto: true },
  ],
});

/** Lets time pass, and then enough for the watcher to find what the sync brought. */
export async function settle(parapet: InProcess, milliseconds = 5_000) {
  await parapet.pass(milliseconds);
  await parapet.pass(3_000);
}

/** The fields of a critical incident that is detected now, by the test's clock. */
export function critical({ services }: InProcess, summary: string, more: object = {}) {
  const timestamp = toIso(services.now());
  return { summary, threatScore: 10, timestamp, lastUpdateTime: timestamp, ...more };
}

export async function toldTo(parapet: InProcess, person: Partial<Person> = admin) {
  return (await ownNotices(parapet.as(person))).items.map(({ title }) => title).reverse();
}

export function hook(parapet: InProcess, { url }: Receiver, more: object = {}) {
  const input = webhookInput.parse({ name: "On call", format: "json", url, ...more });
  return createWebhook(parapet.as(admin), input);
}
