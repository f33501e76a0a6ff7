import { Refusal } from "@/simulator/http/refusal";

const help = "https://help.vendor.example/mfa/errors";

/** The MFA service's error body, whose `detail` is a code without its dots. */
export class MfaRefusal extends Refusal {
  constructor(
    status: number,
    private readonly code: string,
    title: string,
  ) {
    super(status, title);
  }

  override toResponse(): Response {
    const { status, code, message } = this;
    const body = { type: help, title: message, status, detail: code, instance: `${help}/${code}` };
    return Response.json(body, { status });
  }
}
