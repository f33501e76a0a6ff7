import { listPrograms } from "@/lib/api/software";
import { handleList } from "@/lib/server/core/http/handle";
import { servedPrograms } from "@/lib/server/software/lists";

export const GET = handleList(listPrograms, servedPrograms);
