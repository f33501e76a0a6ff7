import { listBlockedAddresses } from "@/lib/api/actions";
import { servedBlockedAddresses } from "@/lib/server/actions/lists";
import { handleList } from "@/lib/server/core/http/handle";

export const GET = handleList(listBlockedAddresses, servedBlockedAddresses);
