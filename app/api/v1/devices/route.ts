import { listDevices } from "@/lib/api/devices/devices";
import { handleList } from "@/lib/server/core/http/handle";
import { servedDevices } from "@/lib/server/devices/lists";

export const GET = handleList(listDevices, servedDevices);
