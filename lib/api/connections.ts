import { z } from "zod";
import { account } from "@/lib/model/connections/account";
import {
  accountChange,
  connection,
  connectionChange,
  connectionInput,
  diagnosis,
} from "@/lib/model/connections/connection";
import { route } from "./route";

export const listAccounts = route({
  method: "GET",
  path: "/accounts",
  summary: "The accounts that you may reach",
  permission: "signedIn",
  response: z.object({ items: z.array(account) }),
});

export const listConnections = route({
  method: "GET",
  path: "/connections",
  summary: "The connections to the vendor, without their secrets",
  permission: "connections:manage",
  response: z.object({ items: z.array(connection) }),
});

export const addConnection = route({
  method: "POST",
  path: "/connections",
  summary: "Connect an account, and start reading it",
  permission: "connections:manage",
  audit: "connection.added",
  body: connectionInput,
  response: connection,
  status: 201,
});

export const testNewConnection = route({
  method: "POST",
  path: "/connections/test",
  summary: "Find the dialect and the endpoint path, and test each service. Nothing is changed",
  permission: "connections:manage",
  audit: "connection.tested",
  body: connectionInput.partial({ name: true }),
  response: diagnosis,
});

export const testConnection = route({
  method: "POST",
  path: "/connections/{id}/test",
  summary: "Test a connection as it is, or as it would be after a change",
  permission: "connections:manage",
  audit: "connection.tested",
  body: connectionChange,
  response: diagnosis,
});

export const changeConnection = route({
  method: "PATCH",
  path: "/connections/{id}",
  summary: "Change a connection. A new address needs its three secrets again",
  permission: "connections:manage",
  audit: "connection.changed",
  body: connectionChange,
  response: connection,
});

export const deleteConnection = route({
  method: "DELETE",
  path: "/connections/{id}",
  summary: "Remove a connection and stop its work. Its audit trail stays",
  permission: "connections:manage",
  audit: "connection.removed",
  response: connection,
});

export const discoverAccounts = route({
  method: "POST",
  path: "/connections/{id}/discover",
  summary: "Look for a provider's managed accounts now, and not at the next hour",
  permission: "connections:manage",
  audit: "sync.started",
  response: connection,
  status: 202,
});

export const changeAccount = route({
  method: "PATCH",
  path: "/connections/{id}/accounts/{accountId}",
  summary: "Switch an account or one of its services on or off, or set its MFA resource id",
  permission: "connections:manage",
  audit: "account.changed",
  body: accountChange,
  response: connection,
});
