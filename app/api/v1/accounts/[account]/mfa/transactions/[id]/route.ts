import { cancelTransaction, getTransaction } from "@/lib/api/mfa";
import { handle } from "@/lib/server/http/handle";
import { giveUp, pollTransaction } from "@/lib/server/mfa/transactions";

export const GET = handle(getTransaction, (context, { params }) =>
  pollTransaction(context, params),
);

export const DELETE = handle(cancelTransaction, (context, { params }) => giveUp(context, params));
