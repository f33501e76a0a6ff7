import {
  disablePerson,
  enablePerson,
  issueLink,
  revokeLink,
  unlinkPerson,
  type Member,
} from "@/lib/api/people/people";

export interface PersonAction {
  label: string;
  effect: string;
  route:
    | typeof disablePerson
    | typeof enablePerson
    | typeof issueLink
    | typeof revokeLink
    | typeof unlinkPerson;
  isDisruptive?: boolean;
  appliesTo: (person: Member) => boolean;
}

/** What can be done to a person without asking for anything more. */
export const personActions: PersonAction[] = [
  {
    label: "Reset password",
    effect:
      "Their password stops working and they are signed out. You get a one-time link with which they set a new one.",
    route: issueLink,
    isDisruptive: true,
    appliesTo: ({ joined, disabled }) => joined && !disabled,
  },
  {
    label: "Revoke reset link",
    effect: "The link stops working. They have no password until you reset it again.",
    route: revokeLink,
    isDisruptive: true,
    appliesTo: ({ joined, linkExpires }) => joined && linkExpires !== null,
  },
  {
    label: "Reset single sign-on",
    effect:
      "Their sign-ins through the identity provider end. The next account that signs in with their verified address is linked to them.",
    route: unlinkPerson,
    isDisruptive: true,
    appliesTo: ({ ssoLinked }) => ssoLinked,
  },
  {
    label: "Renew invitation",
    effect: "You get a new link, and the earlier one stops working.",
    route: issueLink,
    appliesTo: ({ joined, disabled }) => !joined && !disabled,
  },
  {
    label: "Withdraw invitation",
    effect: "The link stops working, and they leave this list.",
    route: revokeLink,
    isDisruptive: true,
    appliesTo: ({ joined }) => !joined,
  },
  {
    label: "Disable",
    effect:
      "Their sign-ins, API tokens and links end at once, and their schedules no longer run. What they did stays on record.",
    route: disablePerson,
    isDisruptive: true,
    appliesTo: ({ joined, disabled }) => joined && !disabled,
  },
  {
    label: "Enable",
    effect: "They can sign in again. Their earlier tokens do not come back.",
    route: enablePerson,
    appliesTo: ({ disabled }) => disabled,
  },
];
