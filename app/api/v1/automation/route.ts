import { editAutomation, getAutomation } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { automationOf, changeAutomation } from "@/lib/server/rules/automation";

export const GET = handle(getAutomation, automationOf);

export const PATCH = handle(editAutomation, (context, { body }) => changeAutomation(context, body));
