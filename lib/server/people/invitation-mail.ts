// The link is a secret, so its mail skips the queue: it is sent once, and stored nowhere.
import { mailAddress, NO_MAIL_SERVER } from "@/lib/model/notifications/mail";
import { roleDescriptions, type Role } from "@/lib/model/people/people";
import { LINK_DAYS, type ChangeOutcome } from "@/lib/model/people/people-changes";
import { invalid } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import { layOut } from "@/lib/server/core/mail/layout";
import type { Mailer } from "@/lib/server/core/mail/mailer";

/** Throws, before anybody is invited, if the invitation cannot be mailed. */
export function mailerFor({ mailer }: Context, email: string): Mailer {
  if (!mailer) throw invalid("sendMail", `cannot be used. ${NO_MAIL_SERVER}`);
  if (!mailAddress.safeParse(email).success)
    throw invalid("email", "is not an address that Parapet can send mail to");
  return mailer;
}

export async function mailInvitation(
  { actor, note, settings }: Context,
  mailer: Mailer,
  { email, role }: { email: string; role: Role },
  { state, link }: ChangeOutcome,
): Promise<NonNullable<ChangeOutcome["mail"]>> {
  const use = link
    ? `The link works once, for ${LINK_DAYS} days. Do not pass it on.`
    : "Sign in with your organisation's single sign-on.";
  const code = link ? ", and with the code that they then give you" : "";
  const waits = `It works only after a second admin approves${code}.`;
  const mail = layOut({
    subject: "Your invitation to Parapet",
    heading: "You are invited to Parapet",
    paragraphs: [
      `${actor.email} has invited you to the security console, with the role ${roleDescriptions[role].label}.`,
      state === "waiting" ? `${use} ${waits}` : use,
    ],
    link: { label: "Accept the invitation", url: link ?? `${settings.origins[0]}/` },
  });
  const { accepted, detail } = await mailer.sendNow(mail, [email]);
  const result = { sent: accepted.length > 0, detail };
  await note({ details: { mailed: result.sent, mailResult: detail } });
  return result;
}
