import { invitePerson, listMembers } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { invite, members } from "@/lib/server/people/people";

export const GET = handle(listMembers, async (context) => ({ items: await members(context) }));

export const POST = handle(invitePerson, (context, { body }) => invite(context, body));
