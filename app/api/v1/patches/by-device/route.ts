import { listUnpatchedDevices } from "@/lib/api/patches/patches";
import { handleList } from "@/lib/server/core/http/handle";
import { servedUnpatchedDevices } from "@/lib/server/patches/lists";

export const GET = handleList(listUnpatchedDevices, servedUnpatchedDevices);
