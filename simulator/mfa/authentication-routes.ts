import { Hono } from "hono";
import { z } from "zod";
import type { Guarded } from "@/simulator/access/guard";
import type { State, Tenant } from "@/simulator/state";
import { countCode, tryForgotToken, tryPassword, tryPolicyPassword } from "./attempts";
import { isOtpOf } from "./codes";
import { findUser } from "./directory";
import { admit, admitMethod, policyResult } from "./policy";
import { MfaRefusal, refusal } from "./refusal";
import {
  forgotTokenRequest,
  otpRequest,
  passwordRequest,
  policyRequest,
  qrCodeRequest,
  readRequest,
  transactionRequest,
} from "./requests";
import { createPush, createQrCode, isWaiting, type Transaction } from "./transactions";
import type { User } from "./users";
import { pushVerdict, verdict } from "./verdicts";

function userOf(tenant: Tenant, login: string): User {
  const user = findUser(tenant, login);
  if (!user) throw refusal("noUser");
  return user;
}

function transactionOf({ mfa }: Tenant, id: string): Transaction {
  if (!z.guid().safeParse(id).success) throw refusal("badTransactionId");
  const transaction = mfa.transactions.get(id);
  if (!transaction) throw refusal("noTransaction");
  return transaction;
}

export function authenticationRoutes({ quirks, settings }: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  routes.post("/authenticationpolicy", async ({ req, var: { tenant } }) => {
    const { login, originIpAddress } = await readRequest(req, policyRequest);
    return Response.json(policyResult(userOf(tenant, login), originIpAddress, quirks));
  });

  routes.post("/password", async ({ req, var: { tenant } }) => {
    const body = await readRequest(req, passwordRequest);
    const user = userOf(tenant, body.login);
    admitMethod(user, "password", body.originIpAddress);
    return verdict(quirks, tryPassword(user, body.password));
  });

  routes.post("/otp", async ({ req, var: { tenant } }) => {
    const body = await readRequest(req, otpRequest);
    const user = userOf(tenant, body.login);
    admitMethod(user, "otp", body.originIpAddress);
    if (!tryPolicyPassword(user, body.password)) return verdict(quirks, false);
    return verdict(quirks, countCode(user, isOtpOf(tenant, user, body.otp)));
  });

  routes.post("/transactions", async ({ req, var: { tenant } }) => {
    const body = await readRequest(req, transactionRequest);
    const user = userOf(tenant, body.login);
    admitMethod(user, body.type === "PUSH" ? "push" : "qrCode", body.originIpAddress);
    if (!tryPolicyPassword(user, body.password)) return verdict(quirks, false);
    const details = body.clientInfoRequest ?? null;
    const made =
      body.type === "PUSH"
        ? createPush(user, details, settings.actionMs)
        : createQrCode(user, details);
    tenant.mfa.transactions.set(made.id, made);
    const command = made.type === "QRCODE" ? made.command : undefined;
    return Response.json({ transactionId: made.id, command });
  });

  routes.get("/transactions/:id", ({ req, var: { tenant } }) => {
    if (new URL(req.url).search) throw new MfaRefusal(400, "201115003", "Unknown parameter");
    const push = transactionOf(tenant, req.param("id"));
    if (push.type !== "PUSH") throw refusal("wrongTransaction");
    return pushVerdict(quirks, push);
  });

  routes.post("/qrcode", async ({ req, var: { tenant } }) => {
    const body = await readRequest(req, qrCodeRequest);
    const user = userOf(tenant, body.login);
    admitMethod(user, "qrCode", body.originIpAddress);
    const qrCode = transactionOf(tenant, body.transactionId);
    if (qrCode.user !== user) throw refusal("noTransaction");
    if (qrCode.type !== "QRCODE" || qrCode.used) throw refusal("wrongTransaction");
    if (!isWaiting(qrCode)) throw refusal("expired");
    qrCode.used = countCode(user, body.qrCodeResponse === qrCode.answer);
    return verdict(quirks, qrCode.used, "wrongQrAnswer");
  });

  routes.post("/forgottoken", async ({ req, var: { tenant } }) => {
    const body = await readRequest(req, forgotTokenRequest);
    const user = userOf(tenant, body.login);
    admit(user);
    return verdict(quirks, tryPassword(user, body.password) && tryForgotToken(user, body));
  });

  return routes;
}
