import { disablePerson } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { switchPerson } from "@/lib/server/people/people";

export const POST = handle(disablePerson, (context, { params }) =>
  switchPerson(context, params.id, "disable"),
);
