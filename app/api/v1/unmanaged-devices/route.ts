import { listUnmanagedDevices } from "@/lib/api/devices/deployment";
import { handleList } from "@/lib/server/core/http/handle";
import { servedUnmanaged } from "@/lib/server/devices/lists";

export const GET = handleList(listUnmanagedDevices, servedUnmanaged);
