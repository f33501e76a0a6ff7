import { createHash, randomInt } from "node:crypto";
import type { SimulatedAccount } from "@/simulator/world/accounts";
import type { User } from "./users";

interface Issuer {
  account: SimulatedAccount;
}

const otpMs = 30_000;

function sixDigits(number: number): string {
  return String(number % 1_000_000).padStart(6, "0");
}

export function randomCode(): string {
  return sixDigits(randomInt(1_000_000));
}

export function otpOf({ account }: Issuer, user: User, at = Date.now()): string {
  const moment = [account.accountId, user.username, Math.floor(at / otpMs)].join("/");
  return user.fixedOtp ?? sixDigits(createHash("sha256").update(moment).digest().readUInt32BE());
}

export function otpSecondsLeft(): number {
  return Math.ceil((otpMs - (Date.now() % otpMs)) / 1000);
}

/** The code before the current one still counts, since typing takes time. */
export function isOtpOf(issuer: Issuer, user: User, code: string): boolean {
  const now = Date.now();
  return [now, now - otpMs].some((at) => otpOf(issuer, user, at) === code);
}

export function makeVerificationCode(user: User, activationCode: string, hours: number): string {
  const code = randomCode();
  user.verifications.push({ activationCode, hours, code });
  return code;
}
