import { randomBytes, randomUUID } from "node:crypto";
import { minute } from "@/simulator/world/time";
import { randomCode } from "./codes";
import type { User } from "./users";

export const pushStates = ["sent", "received", "approved", "denied", "expired"] as const;
export const pushAnswers = ["receive", "approve", "deny", "expire"] as const;

export interface ClientDetails {
  machineName: string;
  osVersion: string;
  domain: string;
}

interface Started {
  id: string;
  user: User;
  details: ClientDetails | null;
  expiresAt: number;
}

export interface Push extends Started {
  type: "PUSH";
  reachesPhoneAt: number;
  verdict: "approved" | "denied" | null;
}

export interface QrCode extends Started {
  type: "QRCODE";
  command: string;
  answer: string;
  scanned: boolean;
  used: boolean;
}

export type Transaction = Push | QrCode;

const pushMs = 90_000;
const qrCodeMs = 5 * minute;
const commandLength = 325;

export function createPush(user: User, details: ClientDetails | null, travelMs: number): Push {
  const now = Date.now();
  return {
    type: "PUSH",
    id: randomUUID(),
    user,
    details,
    expiresAt: now + pushMs,
    reachesPhoneAt: user.phoneOffline ? Infinity : now + travelMs,
    verdict: null,
  };
}

export function createQrCode(user: User, details: ClientDetails | null): QrCode {
  return {
    type: "QRCODE",
    id: randomUUID(),
    user,
    details,
    expiresAt: Date.now() + qrCodeMs,
    command: randomBytes(commandLength).toString("base64").slice(0, commandLength),
    answer: randomCode(),
    scanned: false,
    used: false,
  };
}

export function isWaiting(transaction: Transaction): boolean {
  const ended = transaction.type === "PUSH" ? transaction.verdict !== null : transaction.used;
  return !ended && Date.now() < transaction.expiresAt;
}

export function pushState(push: Push): (typeof pushStates)[number] {
  if (!isWaiting(push)) return push.verdict ?? "expired";
  return Date.now() < push.reachesPhoneAt ? "sent" : "received";
}

export function answerPush(push: Push, answer: (typeof pushAnswers)[number]): void {
  if (answer === "expire") push.expiresAt = Date.now();
  else if (answer === "receive") push.reachesPhoneAt = Date.now();
  else push.verdict = answer === "approve" ? "approved" : "denied";
}
