import { listDevices } from "@/lib/api/devices/devices";
import { servedDevices } from "@/lib/server/devices/lists";
import { handleList } from "@/lib/server/core/http/handle";

export const GET = handleList(listDevices, servedDevices);
