/** The sign-in page is told only the key, so that a link cannot make it say anything else. */
export const ssoRefusals = {
  unverified:
    "Your identity provider gave no verified e-mail address for you. With Microsoft Entra ID, an admin must add the optional claims email and xms_edov to the ID token, under Token configuration in Parapet’s app registration.",
  otherAccount:
    "Your address is linked to another account of the identity provider. If your account was replaced, ask an admin to reset your single sign-on under Settings, People.",
  notInvited: "Your address has no invitation to Parapet, or it has expired. Ask an admin for one.",
  disabled: "Your access to Parapet is disabled. Ask an admin.",
  denied: "The sign-in was cancelled, or your identity provider refused it.",
  failed:
    "Single sign-on did not complete. Start again from this page; if it fails again, Parapet’s log has the cause.",
} as const;
export type SsoRefusal = keyof typeof ssoRefusals;

export function explainSsoRefusal(key: unknown): string | null {
  return Object.entries(ssoRefusals).find(([name]) => name === key)?.[1] ?? null;
}
