import { unlinkPerson } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { switchPerson } from "@/lib/server/people/people";

export const DELETE = handle(unlinkPerson, (context, { params }) =>
  switchPerson(context, params.id, "unlink"),
);
