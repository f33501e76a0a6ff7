import { hour } from "@/simulator/world/time";

export const mfaPassword = "simulated-user-password";

export const methods = ["password", "otp", "qrCode", "push"] as const;
export type Method = (typeof methods)[number];

export interface Traits {
  email?: string;
  password?: string;
  methods?: Method[];
  blocked?: boolean;
  quarantined?: boolean;
  overallocated?: boolean;
  hasPolicy?: boolean;
  /** The policy holds only from this IPv4 address, or from this /24 network. */
  onlyFrom?: string;
  phoneOffline?: boolean;
  forgotHours?: number;
}

export interface User extends Required<Omit<Traits, "onlyFrom" | "forgotHours">> {
  username: string;
  onlyFrom: string | null;
  tokenBlocked: boolean;
  wrongCodes: number;
  wrongPasswords: number;
  fixedOtp: string | null;
  forgotToken: { hours: number; until: number } | null;
  /** Made by the operator and not used yet. */
  verifications: { activationCode: string; hours: number; code: string }[];
}

const withoutPassword: Traits = { methods: ["otp", "qrCode", "push"] };

export const namedUsers: Record<string, Traits & { about: string }> = {
  standard: { about: "A password with a one-time code, a QR code or a push." },
  passwordless: { about: "A one-time code, a QR code or a push; no password.", ...withoutPassword },
  passwordonly: { about: "The password alone.", methods: ["password"] },
  blocked: { about: "Blocked until an operator unblocks them.", blocked: true },
  quarantined: { about: "In quarantine, and cannot sign in.", quarantined: true },
  overallocated: { about: "Over the licence count, and cannot sign in.", overallocated: true },
  forgot: { about: "In forgot-token mode: the password is enough.", forgotHours: 72 },
  nopolicy: { about: "Has no policy for this resource.", hasPolicy: false },
  officeonly: { about: "Has a policy only from 203.0.113.0/24.", onlyFrom: "203.0.113.0/24" },
  offlinephone: { about: "No push reaches this phone.", phoneOffline: true },
};

export const roleLogins = ["viewer", "analyst", "responder", "helpdesk", "admin"];

export function fleetTraits(login: string): Traits {
  return /^(finance07|marketing04|[a-z]+(25|50|75))$/.test(login) ? withoutPassword : {};
}

export function createUser(username: string, traits: Traits = {}): User {
  const user: User = {
    username,
    email: traits.email ?? `${username}@corp.example`,
    password: traits.password ?? mfaPassword,
    methods: traits.methods ?? [...methods],
    blocked: traits.blocked ?? false,
    quarantined: traits.quarantined ?? false,
    overallocated: traits.overallocated ?? false,
    hasPolicy: traits.hasPolicy ?? true,
    onlyFrom: traits.onlyFrom ?? null,
    phoneOffline: traits.phoneOffline ?? false,
    tokenBlocked: false,
    wrongCodes: 0,
    wrongPasswords: 0,
    fixedOtp: null,
    forgotToken: null,
    verifications: [],
  };
  if (traits.forgotHours) startForgotToken(user, traits.forgotHours);
  return user;
}

export function startForgotToken(user: User, hours: number): void {
  user.forgotToken = { hours, until: Date.now() + hours * hour };
}

export function activeForgotToken({ forgotToken }: User): User["forgotToken"] {
  return forgotToken && forgotToken.until > Date.now() ? forgotToken : null;
}

export function unblock(user: User): void {
  Object.assign(user, { blocked: false, tokenBlocked: false, wrongCodes: 0, wrongPasswords: 0 });
}
