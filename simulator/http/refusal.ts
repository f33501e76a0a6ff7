import { STATUS_CODES } from "node:http";

/** Thrown anywhere in a handler to answer with an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  toResponse(): Response {
    const { status, message } = this;
    return Response.json({ status, error: STATUS_CODES[status], message }, { status });
  }
}
