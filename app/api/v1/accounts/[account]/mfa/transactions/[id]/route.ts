import { cancelTransaction, getTransaction } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { giveUp, pollTransaction } from "@/lib/server/mfa/transactions";

export const GET = handle(getTransaction, (context, { params }) =>
  pollTransaction(context, params),
);

export const DELETE = handle(cancelTransaction, (context, { params }) => giveUp(context, params));
