import { listUnmanagedDevices } from "@/lib/api/devices/deployment";
import { servedUnmanaged } from "@/lib/server/devices/lists";
import { handleList } from "@/lib/server/core/http/handle";

export const GET = handleList(listUnmanagedDevices, servedUnmanaged);
