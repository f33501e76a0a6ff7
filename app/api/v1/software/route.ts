import { listInstallations } from "@/lib/api/software";
import { handleList } from "@/lib/server/core/http/handle";
import { servedInstallations } from "@/lib/server/software/lists";

export const GET = handleList(listInstallations, servedInstallations);
