import { Refusal } from "@/simulator/http/refusal";

const help = "https://help.vendor.example/mfa/errors";

/** The MFA service's error body, whose `detail` is a code without its dots. */
export class MfaRefusal extends Refusal {
  constructor(
    status: number,
    private readonly code: string,
    title: string,
    private readonly detail = code,
  ) {
    super(status, title);
  }

  override toResponse(): Response {
    const { status, code, message, detail } = this;
    const body = { type: help, title: message, status, detail, instance: `${help}/${code}` };
    return Response.json(body, { status });
  }
}

const refusals = {
  notAuthorized: [403, "201005001", "MFA did not authorize"],
  methodNotAllowed: [403, "201005004", "The policy does not allow this method"],
  tokenBlocked: [403, "201005010", "Not authorized"],
  blocked: [403, "201005019", "User is blocked"],
  expired: [403, "201045002", "Authentication expired"],
  wrongQrAnswer: [403, "201045003", "Authentication not authorized"],
  wrongTransaction: [400, "201045006", "Transaction status not valid"],
  unanswered: [403, "201045017", "Push not answered by any device"],
  badTransactionId: [400, "201045018", "transactionId not valid"],
  denied: [403, "201055008", "User denied the push"],
  noTransaction: [404, "201055010", "Transaction not found"],
  passwordNotEnough: [403, "201085009", "Policy requires a more secure method"],
  unreadable: [400, "201115002", "Could not read the request body"],
  passwordMissing: [400, "201115003", "The policy has a password, so it must not be empty"],
  passwordUnwanted: [400, "201115003", "The policy has no password, so it must be empty"],
  noLicence: [403, "201115004", "No license for the account"],
  noResource: [404, "201115007", "Resource not found"],
  quarantined: [403, "201115008", "User quarantined"],
  noUser: [404, "201115009", "User not found"],
  noPolicy: [403, "201115010", "Authentication policy not found"],
  overallocated: [403, "201115011", "User overallocated"],
  badInterval: [400, "201115022", "Forgot-token interval not valid"],
} as const;

export type Reason = keyof typeof refusals;

export function refusal(reason: Reason): MfaRefusal {
  const [status, code, title] = refusals[reason];
  return new MfaRefusal(status, code, title);
}
