import { listActions } from "@/lib/api/actions";
import { servedActions } from "@/lib/server/actions/lists";
import { handleList } from "@/lib/server/http/handle";

export const GET = handleList(listActions, servedActions);
