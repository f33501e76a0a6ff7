import { refusal } from "./refusal";
import { startForgotToken, type User } from "./users";

const wrongCodesToBlock = 3;
const wrongPasswordsAllowed = 10;

export function tryPassword(user: User, password: string): boolean {
  if (password === "") throw refusal("passwordMissing");
  const right = password === user.password;
  user.wrongPasswords = right ? 0 : user.wrongPasswords + 1;
  if (user.wrongPasswords > wrongPasswordsAllowed) user.blocked = true;
  return right;
}

/** The password that goes with a code or a transaction, which the policy may not have. */
export function tryPolicyPassword(user: User, password: string): boolean {
  if (user.methods.includes("password")) return tryPassword(user, password);
  if (password !== "") throw refusal("passwordUnwanted");
  return true;
}

export function countCode(user: User, right: boolean): boolean {
  user.wrongCodes = right ? 0 : user.wrongCodes + 1;
  if (user.wrongCodes >= wrongCodesToBlock) user.tokenBlocked = true;
  return right;
}

export function tryForgotToken(
  user: User,
  given: { activationCode: string; verificationCode: string; interval: number },
): boolean {
  const made = user.verifications.find(
    ({ activationCode, code, hours }) =>
      activationCode === given.activationCode &&
      code === given.verificationCode &&
      hours === given.interval,
  );
  if (!made) return false;
  user.verifications = user.verifications.filter((other) => other !== made);
  startForgotToken(user, made.hours);
  return true;
}
