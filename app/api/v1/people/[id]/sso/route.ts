import { unlinkPerson } from "@/lib/api/team";
import { handle } from "@/lib/server/http/handle";
import { switchPerson } from "@/lib/server/people/members";

export const DELETE = handle(unlinkPerson, (context, { params }) =>
  switchPerson(context, params.id, "unlink"),
);
