import { z } from "zod";
import { Refusal } from "@/simulator/http/refusal";
import { makeVerificationCode, otpOf } from "@/simulator/mfa/codes";
import { findUser, putUser, transactionsOf } from "@/simulator/mfa/directory";
import { forgotHours, sixDigits } from "@/simulator/mfa/requests";
import {
  answerPush,
  isWaiting,
  pushAnswers,
  pushState,
  type Push,
} from "@/simulator/mfa/transactions";
import { activeForgotToken, createUser, methods, type User } from "@/simulator/mfa/users";
import { allTenants } from "@/simulator/provider/tree";
import type { State } from "@/simulator/state";
import { command, type ControlCommand } from "./command";
import { accountChoice, chosen } from "./device-commands";

const userRef = accountChoice.extend({ login: z.string() });
type UserRef = z.infer<typeof userRef>;

const newUser = z.strictObject({
  username: z.string().min(1),
  email: z.string().optional(),
  password: z.string().min(1).optional(),
  methods: z.array(z.enum(methods)).optional(),
  blocked: z.boolean().optional(),
  quarantined: z.boolean().optional(),
  overallocated: z.boolean().optional(),
  hasPolicy: z.boolean().optional(),
  onlyFrom: z.ipv4().optional(),
});

export type NewMfaUser = z.infer<typeof newUser>;

const orderedRefusal = z.strictObject({
  code: z.string(),
  status: z.int().min(200).max(599).default(403),
});

function userOf(state: State, { account, login }: UserRef): User {
  const user = findUser(chosen(state, account), login);
  if (!user) throw new Refusal(404, `No MFA user has the login ${login}.`);
  return user;
}

function pushesOf(state: State, ref: UserRef): Push[] {
  const transactions = transactionsOf(chosen(state, ref.account), userOf(state, ref));
  return transactions.filter((transaction) => transaction.type === "PUSH");
}

export const mfaCommands: Record<string, ControlCommand> = {
  "add-mfa-user": command(accountChoice.extend({ members: newUser }), (state, input) =>
    putUser(chosen(state, input.account), createUser(input.members.username, input.members)),
  ),

  "mfa-user": command(userRef, (state, ref) => {
    const user = userOf(state, ref);
    const { blocked, tokenBlocked, wrongCodes, wrongPasswords } = user;
    const forgotTokenHours = activeForgotToken(user)?.hours ?? null;
    return { blocked, tokenBlocked, wrongCodes, wrongPasswords, forgotTokenHours };
  }),

  "otp-of": command(userRef, (state, ref) => otpOf(chosen(state, ref.account), userOf(state, ref))),

  "fix-otp": command(userRef.extend({ code: sixDigits }), (state, input) => {
    userOf(state, input).fixedOtp = input.code;
  }),

  pushes: command(userRef, (state, ref) =>
    pushesOf(state, ref).map((push) => ({
      id: push.id,
      state: pushState(push),
      details: push.details,
    })),
  ),

  "answer-push": command(userRef.extend({ answer: z.enum(pushAnswers) }), (state, input) => {
    const push = pushesOf(state, input).findLast(isWaiting);
    if (!push) throw new Refusal(404, `No push is waiting for ${input.login}.`);
    answerPush(push, input.answer);
  }),

  "scan-qr": command(z.strictObject({ command: z.string() }), (state, input) => {
    const qrCode = allTenants(state)
      .flatMap(({ mfa }) => [...mfa.transactions.values()])
      .filter((transaction) => transaction.type === "QRCODE")
      .find((transaction) => transaction.command === input.command);
    if (!qrCode) throw new Refusal(404, "No QR code has this command.");
    qrCode.scanned = true;
    return qrCode.answer;
  }),

  "verification-code": command(
    userRef.extend({ activationCode: sixDigits, hours: forgotHours }),
    (state, input) => makeVerificationCode(userOf(state, input), input.activationCode, input.hours),
  ),

  "refuse-mfa": command(orderedRefusal, (state, input) => {
    state.mfaRefusals.push(input);
  }),
};
