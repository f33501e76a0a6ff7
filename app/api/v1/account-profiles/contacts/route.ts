import { readAccountContacts } from "@/lib/api/accounts";
import { contactsOf } from "@/lib/server/accounts/reads";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(readAccountContacts, async (context, { body }) => ({
  items: await contactsOf(context, body.accounts),
}));
