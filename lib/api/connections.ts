import { z } from "zod";
import { account } from "@/lib/model/account";
import { connection, connectionInput } from "@/lib/model/connection";
import { route } from "./route";

export const listAccounts = route({
  method: "GET",
  path: "/accounts",
  summary: "The accounts that you may reach",
  permission: "signedIn",
  answer: z.object({ items: z.array(account) }),
});

export const listConnections = route({
  method: "GET",
  path: "/connections",
  summary: "The connections to the upstream, without their secrets",
  permission: "connections:manage",
  answer: z.object({ items: z.array(connection) }),
});

export const addConnection = route({
  method: "POST",
  path: "/connections",
  summary: "Connect an account, and start reading it",
  permission: "connections:manage",
  audit: "connection.added",
  body: connectionInput,
  answer: connection,
  status: 201,
});
