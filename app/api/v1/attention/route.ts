import { getAttention } from "@/lib/api/notifications/notifications";
import { handle } from "@/lib/server/core/http/handle";
import { attentionOf } from "@/lib/server/notifications/personal";

export const GET = handle(getAttention, attentionOf);
