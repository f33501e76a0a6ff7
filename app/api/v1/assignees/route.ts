import { listAssignees } from "@/lib/api/incidents";
import { handle } from "@/lib/server/core/http/handle";
import { assignees } from "@/lib/server/incidents/assignment";

export const GET = handle(listAssignees, async (context) => ({ items: await assignees(context) }));
