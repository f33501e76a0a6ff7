import { z } from "zod";
import { withoutDomain, type Transaction, type Verdict } from "@/lib/model/mfa/mfa";
import { explainedPolicy, type MfaPolicy } from "@/lib/model/mfa/policy";
import { unreadableResponse } from "@/lib/upstream/failure";
import { identifier, text } from "@/lib/upstream/lenient";
import type { Call } from "@/lib/upstream/requests";
import { errorCodeIn, type UpstreamResponse } from "@/lib/upstream/response";
import type { Transport } from "@/lib/upstream/transport";
import { meansNoSuchUser, verdictFor } from "./errors";
import { codeOf, explained, readPolicy, readPush, readResult, refusalAsVerdict } from "./responses";

export interface Login {
  login: string;
  originIpAddress?: string | undefined;
}

/** What the phone shows with a push or a QR code. */
export interface RequestDetails {
  machineName: string;
  osVersion: string;
  domain: string;
}

export interface ForgotToken {
  password: string;
  activationCode: string;
  verificationCode: string;
  hours: number;
}

const wireTransaction = z.object({ transactionId: identifier, command: text });

const secretFields = ["password", "otp", "qrCodeResponse", "activationCode", "verificationCode"];

/** The MFA interface, for one resource. No call is repeated, since a wrong code counts each time. */
export class MfaClient {
  constructor(
    private readonly transport: Transport,
    private readonly account: string,
    private readonly resource: string,
  ) {}

  async policy(user: Login): Promise<MfaPolicy> {
    try {
      return readPolicy(await this.post("authenticationpolicy", user), withoutDomain(user.login));
    } catch (error) {
      if (!meansNoSuchUser(codeOf(error))) throw explained(error);
      const nobody = { username: null, email: null, allowed: false, methods: [] };
      return explainedPolicy({ ...nobody, holds: { notFound: true } });
    }
  }

  password(user: Login, password: string): Promise<Verdict> {
    return this.verdict("password", user, { password });
  }

  otp(user: Login, password: string, otp: string): Promise<Verdict> {
    return this.verdict("otp", user, { password, otp });
  }

  qrCode(user: Login, transactionId: string, qrCodeResponse: string): Promise<Verdict> {
    return this.verdict("qrcode", user, { transactionId, qrCodeResponse });
  }

  forgotToken(login: string, { hours, ...secrets }: ForgotToken): Promise<Verdict> {
    return this.verdict("forgottoken", { login }, { ...secrets, interval: hours });
  }

  async start(
    type: "push" | "qrcode",
    user: Login,
    password: string,
    clientInfoRequest: RequestDetails,
  ): Promise<Transaction> {
    const body = { password, type: type.toUpperCase(), clientInfoRequest };
    try {
      const { json } = await this.post("transactions", user, body, [clientInfoRequest.machineName]);
      const code = errorCodeIn(json);
      const wire = wireTransaction.safeParse(json).data;
      if (!wire && code) return verdictFor(code);
      if (!wire) return refusedOutright(json);
      if (type === "push") return { state: "pending", id: wire.transactionId, progress: "sent" };
      if (wire.command === null) throw unreadableResponse("a QR code");
      return { state: "pending", id: wire.transactionId, qr: wire.command };
    } catch (error) {
      return refusalAsVerdict(error);
    }
  }

  push(transactionId: string, withinMs: number): Promise<Verdict> {
    return readPush(this.call({ method: "GET", path: ["transactions", transactionId], withinMs }));
  }

  private verdict(name: string, user: Login, body: Record<string, unknown>): Promise<Verdict> {
    return this.post(name, user, body).then(readResult).catch(refusalAsVerdict);
  }

  private post(
    name: string,
    { login, originIpAddress }: Login,
    body: Record<string, unknown> = {},
    moreSecrets: string[] = [],
  ): Promise<UpstreamResponse> {
    const secrets = secretFields.flatMap((field) => text.parse(body[field]) ?? []);
    return this.call({
      method: "POST",
      path: [name],
      body: { login: withoutDomain(login), originIpAddress, ...body },
      secrets: [...secrets, ...moreSecrets],
    });
  }

  private call(call: Omit<Call, "service">): Promise<UpstreamResponse> {
    const path = ["v1", "accounts", this.account, "resources", this.resource, ...call.path];
    return this.transport.response({ ...call, service: "mfa", path, once: true });
  }
}

/** With no transaction there is nothing to approve, so this can only be a refusal. */
function refusedOutright(json: unknown): Verdict {
  const verdict = readResult({ status: 200, json });
  if (verdict.state === "authorized") throw unreadableResponse("a transaction");
  return verdict;
}
