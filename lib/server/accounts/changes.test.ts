import { expect } from "vitest";
import { servedAudit } from "@/lib/server/audit/list";
import { patchProfile } from "@/testing/accounts";
import { test } from "@/testing/people";
import { setTargets } from "./changes";
import { contactsOf, describeProfile, listProfiles } from "./reads";

const none = { acknowledgeMinutes: null, closeMinutes: null };

test("a change leaves alone what it does not name, within targets and hours too", async ({
  admin,
}) => {
  await patchProfile(admin, {
    timeZone: "Europe/Berlin",
    businessHours: { days: [5, 1, 1], start: "09:00", end: "17:00" },
    contacts: [{ name: " On call ", email: "oncall@corp.example" }],
  });
  await patchProfile(admin, { targets: { critical: { closeMinutes: 30 }, high: null } });

  expect(await patchProfile(admin, { businessHours: { end: "24:00" }, notes: "Ring" })).toEqual({
    timeZone: "Europe/Berlin",
    businessHours: { days: [1, 5], start: "09:00", end: "24:00" },
    targets: {
      critical: { acknowledgeMinutes: 15, closeMinutes: 30 },
      high: none,
      medium: none,
      low: none,
    },
    contacts: [
      { name: "On call", email: "oncall@corp.example", phone: null, receivesReports: false },
    ],
    notes: "Ring",
    protectedDevices: "",
    protectedDevicesError: null,
    pendingProtectedDevices: null,
    autoContain: false,
    revision: 3,
  });
});

test("bad input is refused with its field and cause, and changes nothing", async ({
  parapet,
  admin,
}) => {
  const hours = { days: [1], start: "09:00", end: "17:00" };
  const low = (target: object) => ({ targets: { low: target } });
  const contact = (fields: object) => ({ contacts: [{ name: "Desk", ...fields }] });
  const refusals: [object, string][] = [
    [{ timeZone: "BST" }, 'timeZone: "BST" is an abbreviation, and could be misread. Use Europe/'],
    [{ timeZone: "Mars/Olympus" }, 'timeZone: "Mars/Olympus" is not known'],
    [contact({ email: "a@b.example, c@d.example" }), "contacts.0.email: is not an e-mail address"],
    [contact({ name: "Desk\nBcc: x" }), "contacts.0.name: must be one line"],
    [contact({ phone: "ask" }), "contacts.0.phone: has no digits"],
    [contact({ receivesReports: true }), "contacts.0.email: is required to receive reports"],
    [{ contacts: Array(51).fill({ name: "Desk" }) }, "contacts: is past the limit of 50 contacts"],
    [{ notes: "x".repeat(10_001) }, "notes: is longer than the limit of 10,000 characters"],
    [{ protectedDevices: "grup:Tills" }, 'protectedDevices: there is no field "grup"'],
    [{ protectedDevices: "(host:A" }, "protectedDevices: a bracket is not closed"],
    [{ protectedDevices: "account:Northmill" }, "protectedDevices: leave out account:"],
    [{ businessHours: { ...hours, days: [] } }, "businessHours.days: must have at least one day"],
    [{ businessHours: { ...hours, days: [7] } }, "businessHours.days.0: must be a number from 0"],
    [{ businessHours: { ...hours, start: "9am" } }, "businessHours.start: must be a time such as"],
    [{ businessHours: { ...hours, end: "09:00" } }, "businessHours.end: must be later than the"],
    [{ businessHours: { end: "17:00" } }, "businessHours.days: is required"],
    [low({ closeMinutes: 0 }), "targets.low.closeMinutes: must be at least 1 minute"],
    [low({ closeMinutes: 1.5 }), "targets.low.closeMinutes: must be a whole number of minutes"],
    [low({ closeMinutes: 129_601 }), "targets.low.closeMinutes: is past the limit of 90 days"],
    [low({ acknowledgeMinutes: 60, closeMinutes: 5 }), "closeMinutes: is shorter than the time"],
    [{ targets: { urgent: null } }, "targets.urgent: is not known here"],
  ];

  for (const [body, detail] of refusals)
    await expect(patchProfile(admin, { notes: "Lost", ...body })).rejects.toThrow(detail);
  expect((await describeProfile(admin, parapet.north.accountId)).revision).toBe(0);
});

test("two admins at once keep each other's changes, and a stale revision is refused", async ({
  parapet,
  admin,
  second,
}) => {
  await Promise.all([
    patchProfile(admin, { targets: { low: { closeMinutes: 600 } } }),
    patchProfile(second, { targets: { low: { acknowledgeMinutes: 60 } } }),
  ]);
  const results = await Promise.allSettled(
    [admin, second].map((one) => patchProfile(one, { notes: one.actor.email, revision: 2 })),
  );

  expect(results.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { body: { status: 409, field: "revision" } } },
  ]);
  expect(await describeProfile(admin, parapet.north.accountId)).toMatchObject({
    targets: { low: { acknowledgeMinutes: 60, closeMinutes: 600 } },
    revision: 3,
  });
});

test("the audit gets what changed, before and after", async ({ admin }) => {
  let details = {};
  const note = async (noted: { details?: object }) => {
    details = { ...details, ...noted.details };
  };

  await patchProfile({ ...admin, note }, { timeZone: "Asia/Tokyo", notes: "" });

  expect(details).toEqual({ before: { timeZone: "UTC" }, after: { timeZone: "Asia/Tokyo" } });
});

test("targets go to all of the chosen accounts or to none, with a record for each", async ({
  parapet,
  admin,
}) => {
  await parapet.connect(parapet.harbour);
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  const targets = { critical: { acknowledgeMinutes: 5 } };
  const minutes = async () =>
    (await listProfiles(admin)).map((one) => one.targets.critical.acknowledgeMinutes);
  const limited = parapet.as({ role: "admin", scope: [north] });

  await expect(setTargets(limited, [north, harbour], targets)).rejects.toThrow("no account");
  await expect(contactsOf(limited, [north, harbour])).rejects.toThrow("no account");
  expect(await minutes()).toEqual([15, 15]);

  expect(await setTargets(admin, [harbour, north, north], targets)).toEqual([north, harbour]);
  expect(await minutes()).toEqual([5, 5]);
  expect(await setTargets(admin, [north], targets)).toEqual([]);
  expect((await parapet.page(servedAudit, {}, limited.actor)).items).toMatchObject([
    {
      event: "accountProfile.changed",
      account: north,
      details: {
        before: { targets: { critical: { acknowledgeMinutes: 15 } } },
        after: { targets: { critical: { acknowledgeMinutes: 5 } } },
      },
    },
  ]);
});
