import { listGrants } from "@/lib/api/grants";
import { handleList } from "@/lib/server/http/handle";
import { servedGrants } from "@/lib/server/mfa/grants";

export const GET = handleList(listGrants, servedGrants);
