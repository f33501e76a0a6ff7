import { getAttention } from "@/lib/api/notifications";
import { handle } from "@/lib/server/http/handle";
import { attentionOf } from "@/lib/server/notifications/personal";

export const GET = handle(getAttention, attentionOf);
