import { addConnection, listConnections } from "@/lib/api/connections";
import { allConnections, connect } from "@/lib/server/connections/connections";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(listConnections, async (context) => ({
  items: await allConnections(context),
}));

export const POST = handle(addConnection, async (context, { body }) => {
  await context.note({
    account: body.accountId,
    details: { name: body.name, dialect: body.dialect },
  });
  return connect(context, body);
});
