import { listGrants } from "@/lib/api/mfa/grants";
import { handleList } from "@/lib/server/core/http/handle";
import { servedGrants } from "@/lib/server/mfa/grants";

export const GET = handleList(listGrants, servedGrants);
