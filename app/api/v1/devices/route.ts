import { listDevices } from "@/lib/api/devices";
import { servedDevices } from "@/lib/server/devices/lists";
import { handleList } from "@/lib/server/http/handle";

export const GET = handleList(listDevices, servedDevices);
