import { z } from "zod";
import { clientDetails } from "@/simulator/mfa/requests";
import { pushStates, type pushAnswers } from "@/simulator/mfa/transactions";
import type { NewMfaUser } from "./mfa-commands";
import { ProviderControl } from "./provider-client";

const userSummary = z.object({
  blocked: z.boolean(),
  tokenBlocked: z.boolean(),
  wrongCodes: z.number(),
  wrongPasswords: z.number(),
  forgotTokenHours: z.number().nullable(),
});

const pushSummary = z.object({
  id: z.string(),
  state: z.enum(pushStates),
  details: clientDetails.nullable(),
});

/** The part of `SimulatorControl` that is about MFA. The account is the first by default. */
export class MfaControl extends ProviderControl {
  addMfaUser(members: NewMfaUser, account?: string): Promise<void> {
    return this.tell("add-mfa-user", { members, account });
  }

  mfaUser(login: string, account?: string): Promise<z.infer<typeof userSummary>> {
    return this.ask("mfa-user", userSummary, { login, account });
  }

  otpOf(login: string, account?: string): Promise<string> {
    return this.ask("otp-of", z.string(), { login, account });
  }

  fixOtp(login: string, code: string, account?: string): Promise<void> {
    return this.tell("fix-otp", { login, code, account });
  }

  /** The oldest comes first. */
  pushes(login: string, account?: string): Promise<z.infer<typeof pushSummary>[]> {
    return this.ask("pushes", z.array(pushSummary), { login, account });
  }

  /** Answers the newest push that is waiting. */
  answerPush(login: string, answer: (typeof pushAnswers)[number], account?: string): Promise<void> {
    return this.tell("answer-push", { login, answer, account });
  }

  scanQr(command: string): Promise<string> {
    return this.ask("scan-qr", z.string(), { command });
  }

  verificationCode(
    login: string,
    activationCode: string,
    hours: number,
    account?: string,
  ): Promise<string> {
    return this.ask("verification-code", z.string(), { login, activationCode, hours, account });
  }

  /** The next MFA call answers this code, under a 403 by default. */
  refuseMfa(code: string, status?: number): Promise<void> {
    return this.tell("refuse-mfa", { code, status });
  }
}
