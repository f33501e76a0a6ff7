import { expect } from "vitest";
import { personActor } from "@/lib/model/people/actor";
import { audited } from "@/lib/server/core/audit/audited";
import type { Context } from "@/lib/server/core/context";
import { withMailServer, type MailServer } from "@/testing/mail-server";
import { test as base, tokenOf } from "@/testing/people";
import { storedRows } from "@/testing/stored-rows";
import { openLink } from "./links";
import { invite } from "./people";

const test = base.extend<{ smtp: MailServer }>(withMailServer);
const newcomer = { email: "new@corp.example", role: "viewer", scope: "all" } as const;

function inviteByMail(admin: Context) {
  const subject = {
    event: "person.invited",
    actor: personActor(admin.actor.email),
    via: "browser",
  } as const;
  return audited(admin, subject, (note) =>
    invite({ ...admin, note }, { ...newcomer, sendMail: true }),
  );
}

test("an invitation is mailed only when asked, and its link is stored nowhere", async ({
  admin,
  smtp,
}) => {
  await invite(admin, { ...newcomer, email: "other@corp.example" });

  const outcome = await inviteByMail(admin);

  expect(outcome.mail).toEqual({ sent: true, detail: "The mail server accepted it." });
  expect(smtp.received()).toMatchObject([
    {
      recipients: ["new@corp.example"],
      text: expect.stringContaining(`\n${outcome.link}\n`),
      html: expect.stringContaining(`href="${outcome.link}"`),
    },
  ]);
  expect(JSON.stringify(await storedRows(admin.db))).not.toContain(tokenOf(outcome));
});

test("if the mail is refused, the admin is told and the link works, and the server's echo is dropped", async ({
  admin,
  smtp,
}) => {
  smtp.faults.set("data", 554);

  const outcome = await inviteByMail(admin);

  expect(outcome.mail).toEqual({ sent: false, detail: "The mail server refused the mail (554)." });
  expect(await openLink(admin, tokenOf(outcome))).toMatchObject({ email: "new@corp.example" });
  const rows = await storedRows(admin.db);
  expect(rows.audit?.join()).toContain("refused the mail (554)");
  expect(JSON.stringify(rows)).not.toContain(tokenOf(outcome));
});

test("an invitation that cannot be mailed is refused before anybody is invited", async ({
  admin,
}) => {
  await expect(inviteByMail({ ...admin, mailer: null })).rejects.toThrow(
    "sendMail: cannot be used. No mail server is set.",
  );
  await expect(
    invite(admin, { ...newcomer, email: "a,b@corp.example", sendMail: true }),
  ).rejects.toThrow("email: is not an address that Parapet can send mail to");

  expect((await invite(admin, newcomer)).state).toBe("done");
});
