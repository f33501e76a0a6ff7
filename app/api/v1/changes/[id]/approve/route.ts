import { approveChange } from "@/lib/api/team";
import { handle } from "@/lib/server/http/handle";
import { approve } from "@/lib/server/people/changes";

export const POST = handle(approveChange, (context, { params }) => approve(context, params.id));
