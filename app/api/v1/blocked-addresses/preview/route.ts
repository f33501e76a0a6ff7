import { previewBlocks } from "@/lib/api/actions";
import { blockPreview } from "@/lib/server/actions/blocks";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(previewBlocks, (context, { body }) =>
  blockPreview(context, body.addresses),
);
