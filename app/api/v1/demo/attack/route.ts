import { startDemoAttack } from "@/lib/api/demo";
import { handle } from "@/lib/server/core/http/handle";
import { startAttack } from "@/lib/server/rules/demo-attack";

export const POST = handle(startDemoAttack, startAttack);
