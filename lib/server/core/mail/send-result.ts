// What came of a mail. Of the server's replies only the codes are kept: its words may repeat a
// password or a secret link.
import type { NodemailerError } from "nodemailer";
import { isProblem } from "@/lib/model/problem";
import { certificateAdvice } from "@/lib/upstream/network-advice";
import type { MailSettings } from "./mail-settings";

export interface SendResult {
  accepted: string[];
  /** Refused for good. Whoever is in neither list is worth another try. */
  refused: string[];
  /** The cause is the server or the settings, so any other mail would fail too. */
  isOutage: boolean;
  /** The server had the whole mail, and never said whether it accepted it. */
  mayHaveArrived?: true;
  detail: string;
}

const AUTHENTICATION_REQUIRED = 530;
const CLOSING = 421;

/** Such as "550 5.1.1". */
function replyCode({ response = "" }: NodemailerError): string {
  const [, code = "no code", enhanced] =
    /^(\d{3})(?:[ -](\d\.\d{1,3}\.\d{1,3}))?/.exec(response) ?? [];
  return enhanced ? `${code} ${enhanced}` : code;
}

function isFinal({ responseCode = 0 }: NodemailerError): boolean {
  return responseCode >= 500 && responseCode !== AUTHENTICATION_REQUIRED;
}

function rejectionDetail(what: string, error: NodemailerError): string {
  const verb = (error.responseCode ?? 0) >= 500 ? "refused" : "deferred";
  return `The mail server ${verb} ${what} (${replyCode(error)}).`;
}

function recipientDetails(rejections: NodemailerError[]): string[] {
  return [...new Set(rejections.map(replyCode))].flatMap((code) => {
    const alike = rejections.filter((one) => replyCode(one) === code);
    const addresses = alike.map(({ recipient }) => recipient).join(", ");
    return alike[0] ? rejectionDetail(addresses, alike[0]) : [];
  });
}

export function recipientResult(accepted: string[], rejections: NodemailerError[]): SendResult {
  const others = accepted.length > 0 ? ["It accepted the mail for the others."] : [];
  return {
    accepted,
    refused: rejections.filter(isFinal).flatMap(({ recipient }) => recipient ?? []),
    isOutage: false,
    detail:
      rejections.length === 0
        ? "The mail server accepted it."
        : [...recipientDetails(rejections), ...others].join(" "),
  };
}

export function outageDetail(error: NodemailerError, { host, port, login }: MailSettings): string {
  if (isProblem(error)) return error.message;
  const server = `The mail server at ${host}:${port}`;
  const { code, command, responseCode, originalCode } = error;
  const certificate = certificateAdvice(Object.assign(new Error(), { code: originalCode }));
  if (certificate) return `${server} cannot be trusted. ${certificate}`;
  if (code === "ETIMEDOUT" || error.name === "AbortError")
    return `${server} did not answer in time.`;
  if (command === "STARTTLS")
    return `${server} did not start TLS (${replyCode(error)}), so nothing was sent. TLS is required except on loopback.`;
  if (code === "ETLS" || originalCode?.startsWith("ERR_SSL_"))
    return `TLS with the mail server at ${host}:${port} failed. Port 465 usually needs smtps://, and port 587 smtp://.`;
  if (code === "EAUTH" || responseCode === AUTHENTICATION_REQUIRED) {
    const settings =
      login && "oauth" in login ? "the PARAPET_SMTP_OAUTH_ settings" : "the password";
    return `${server} did not accept the sign-in (${replyCode(error)}). Check the user name in PARAPET_SMTP_URL, and ${settings}.`;
  }
  if (command === "MAIL FROM" && isFinal(error))
    return `${rejectionDetail("the sender", error)} Check PARAPET_MAIL_FROM.`;
  if (responseCode) return `${server} answered ${replyCode(error)}.`;
  return `${server} cannot be reached (${originalCode ?? code ?? "unknown error"}).`;
}

export function failureResult(
  error: NodemailerError,
  recipients: string[],
  settings: MailSettings,
): SendResult {
  const { command, responseCode, rejectedErrors } = error;
  const isAboutMail = responseCode !== CLOSING && responseCode !== AUTHENTICATION_REQUIRED;
  if (isAboutMail && command === "RCPT TO" && rejectedErrors)
    return recipientResult([], rejectedErrors);
  if (isAboutMail && command === "DATA" && responseCode) {
    const refused = isFinal(error) ? recipients : [];
    return { accepted: [], refused, isOutage: false, detail: rejectionDetail("the mail", error) };
  }
  return { accepted: [], refused: [], isOutage: true, detail: outageDetail(error, settings) };
}
