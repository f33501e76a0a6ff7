import { z } from "zod";
import { action } from "@/lib/model/actions/action";
import { actionList, blockedAddressList } from "@/lib/model/actions/action-list";
import { blockedAddress, MAX_BLOCKED_AT_ONCE } from "@/lib/model/actions/blocked-address";
import { ipAddress } from "@/lib/model/address";
import { actionRequest } from "@/lib/model/commands";
import { limits } from "@/lib/model/limits";
import { recordKey } from "@/lib/model/lists/list";
import { operation } from "@/lib/model/operations/operation";
import { formatCount } from "@/lib/model/text/words";
import { id } from "./inputs";
import { listPage, listQuery, listRoute } from "./list-route";
import { route } from "./route";

export const listActions = listRoute({
  path: "/actions",
  summary: "List response actions from the mirror, whoever started them",
  permission: "operations:read",
  list: actionList,
  item: action,
});

export const listBlockedAddresses = listRoute({
  path: "/blocked-addresses",
  summary: "List the addresses that actions have left blocked",
  permission: "operations:read",
  list: blockedAddressList,
  item: blockedAddress,
});

export const previewBlocks = route({
  method: "POST",
  path: "/blocked-addresses/preview",
  summary: "Where these addresses are blocked already, and which are those of devices",
  permission: "operations:read",
  readsOnly: true,
  body: z.strictObject({
    addresses: z
      .array(ipAddress)
      .min(1, "is empty")
      .max(MAX_BLOCKED_AT_ONCE, `is past the limit of ${formatCount(MAX_BLOCKED_AT_ONCE)}`),
  }),
  response: z.object({
    blocked: z.array(recordKey).describe("Each `id` is an address"),
    devices: z.array(z.object({ account: z.string(), address: z.string(), hostName: z.string() })),
  }),
});

export const listAccountActions = route({
  method: "GET",
  path: "/accounts/{account}/actions",
  summary: "List one account's actions, after reading its latest from the vendor",
  permission: "operations:read",
  query: listQuery.omit({ account: true, format: true }),
  response: listPage(action),
});

export const listIncidentActions = route({
  method: "GET",
  path: "/accounts/{account}/incidents/{id}/actions",
  summary: "Read all of an incident's actions from the vendor",
  permission: "incidents:read",
  response: z.object({ items: z.array(action), nextCursor: z.null(), unreadable: z.number() }),
});

export const getIncidentAction = route({
  method: "GET",
  path: "/accounts/{account}/incidents/{id}/actions/{actionId}",
  summary: "Read one action from the vendor",
  permission: "incidents:read",
  response: action,
});

const request = {
  method: "POST",
  permission: "operations:request",
  audit: "operation.requested",
  idempotent: true,
  body: actionRequest,
  response: operation,
  status: 202,
} as const;

export const requestIncidentAction = route({
  ...request,
  path: "/accounts/{account}/incidents/{id}/actions",
  summary: "Request an action on an incident, as an operation",
});

export const requestAccountAction = route({
  ...request,
  path: "/accounts/{account}/actions",
  summary: "Request an action on the whole account, as an operation",
});

export const requestActionInAccounts = route({
  ...request,
  path: "/actions",
  summary: "Request one account-wide action in several accounts, as one operation",
  body: actionRequest.extend({
    accounts: z
      .array(id)
      .min(1, "is empty")
      .max(limits.operationTargets, "is past the limit of 10,000"),
  }),
});
