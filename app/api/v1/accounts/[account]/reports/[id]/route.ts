import { deleteReport, getReport } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { dropReport, oneReport } from "@/lib/server/reports/sending";

export const GET = handle(getReport, (context, { params }) => oneReport(context, params));

export const DELETE = handle(deleteReport, (context, { params }) => dropReport(context, params));
