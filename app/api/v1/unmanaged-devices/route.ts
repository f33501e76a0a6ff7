import { listUnmanagedDevices } from "@/lib/api/deployment";
import { servedUnmanaged } from "@/lib/server/devices/lists";
import { handleList } from "@/lib/server/http/handle";

export const GET = handleList(listUnmanagedDevices, servedUnmanaged);
