import { deleteAcceptedRisk } from "@/lib/api/risk/fixes";
import { handle } from "@/lib/server/core/http/handle";
import { endAcceptedRisk } from "@/lib/server/patches/accepted-risks";

export const DELETE = handle(deleteAcceptedRisk, (context, { params }) =>
  endAcceptedRisk(context, params),
);
