import { approveChange } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { approve } from "@/lib/server/people/changes";

export const POST = handle(approveChange, (context, { params }) => approve(context, params.id));
