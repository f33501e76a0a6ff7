import { enablePerson } from "@/lib/api/team";
import { handle } from "@/lib/server/http/handle";
import { switchPerson } from "@/lib/server/people/members";

export const POST = handle(enablePerson, (context, { params }) =>
  switchPerson(context, params.id, "enable"),
);
