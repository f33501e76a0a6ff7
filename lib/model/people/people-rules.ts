// Which changes to people are allowed, and which wait for a second admin.
import { problem } from "@/lib/model/problem";
import { can, covers, type AccountScope, type Permission, type Person } from "./people";
import type { Access, Change, PersonChange } from "./people-changes";
import type { Security } from "./security";

export interface PersonAccess extends Omit<Person, "id"> {
  disabled: boolean;
  joined: boolean;
  hasPassword: boolean;
  hasUsedSso: boolean;
  ssoLinked: boolean;
}

export interface Team<Member extends PersonAccess = PersonAccess> {
  people: Member[];
  security: Security;
  /** The sign-in methods, other than passwords, that this installation offers. */
  offers: { sso: boolean; oneClick: boolean };
}

/** Includes admins who are limited to some accounts, since they also approve operations. */
export function isAdmin(access: Access): boolean {
  return can(access, "operations:approve");
}

export function managesPeople(person: PersonAccess): boolean {
  return !person.disabled && can(person, "people:manage");
}

/** Why the person may no longer ask for this change, if so. */
export function lostRight(person: PersonAccess | undefined, change: Change): string | null {
  const may = (permission: Permission, accounts: AccountScope): boolean =>
    person?.disabled === false && can(person, permission) && covers(person.scope, accounts);
  if (change.kind === "protectedDevices")
    return may("accounts:manage", [change.account]) ? null : "may no longer manage this account";
  if (change.kind === "containRule")
    return may("rules:contain", change.to.accounts) ? null : "may no longer own this rule";
  return person && managesPeople(person) ? null : "may no longer manage people";
}

/** Those who could approve or undo a change. An invitation that nobody has accepted is not one. */
export function workingAdmins({ people, security, offers }: Team): PersonAccess[] {
  const hasWayIn = ({ hasPassword, hasUsedSso }: PersonAccess): boolean =>
    offers.oneClick || (security.passwordSignIn && hasPassword) || (offers.sso && hasUsedSso);
  return people.filter((person) => managesPeople(person) && person.joined && hasWayIn(person));
}

export function memberOf<Member extends PersonAccess>(
  { people }: Team<Member>,
  email: string,
): Member {
  const person = people.find((one) => one.email === email);
  if (!person) throw problem(404, `Nobody has the address ${email}.`);
  return person;
}

function sameAccess(a: Access, b: Access): boolean {
  return a.role === b.role && covers(a.scope, b.scope) && covers(b.scope, a.scope);
}

function refuseIf(condition: boolean, detail: string): void {
  if (condition) throw problem(409, detail);
}

function personAfter(team: Team, change: Exclude<PersonChange, { kind: "invite" }>): PersonAccess {
  const person = memberOf(team, change.email);
  const { email, disabled, joined } = person;
  switch (change.kind) {
    case "access":
      refuseIf(!sameAccess(person, change.from), `The access of ${email} has changed meanwhile.`);
      refuseIf(sameAccess(person, change.to), `${email} has this access already.`);
      return { ...person, ...change.to };
    case "disable":
    case "enable":
      refuseIf(disabled === (change.kind === "disable"), `${email} is ${change.kind}d already.`);
      return { ...person, disabled: !disabled };
    case "unlink":
      refuseIf(!person.ssoLinked, `${email} is not linked to an account of the identity provider.`);
      return { ...person, ssoLinked: false };
    case "reinvite":
    case "reset":
      refuseIf(disabled, `${email} is disabled.`);
      refuseIf(joined && change.kind === "reinvite", `${email} has joined meanwhile.`);
      refuseIf(joined && !team.security.passwordSignIn, "Password sign-in is switched off.");
      return { ...person, hasPassword: false };
  }
}

function teamAfter(team: Team, change: Change): Team {
  if (change.kind === "security") {
    const advice = "Set PARAPET_OIDC_ISSUER, _CLIENT_ID and _CLIENT_SECRET first.";
    refuseIf(
      change.to.passwordSignIn === false && !team.offers.sso,
      `Without single sign-on, nobody could sign in. ${advice}`,
    );
    return { ...team, security: { ...team.security, ...change.to } };
  }
  if (!("email" in change)) return team;
  const others = team.people.filter(({ email }) => email !== change.email);
  if (change.kind !== "invite") return { ...team, people: [...others, personAfter(team, change)] };
  refuseIf(others.length < team.people.length, `${change.email} exists already.`);
  return team;
}

/** Throws if the change is not allowed. It is checked again on approval. */
export function checkChange(team: Team, change: Change): void {
  const after = teamAfter(team, change);
  const left = workingAdmins(after).length;
  const switchesOn = after.security.twoPersonRule && !team.security.twoPersonRule;
  // A team that already has too few admins must still be able to fix that.
  if (left >= workingAdmins(team).length && !switchesOn) return;
  const who = "who can sign in and are not limited to accounts";
  refuseIf(
    after.security.twoPersonRule && left < 2,
    `The two-person rule needs two admins ${who}, and there would be ${left === 0 ? "none" : "one"}.`,
  );
  refuseIf(left === 0, `That would leave no admins ${who}. Add another first.`);
}

export function needsSecondAdmin(team: Team, change: Change): boolean {
  if (!team.security.twoPersonRule) return false;
  if (!("email" in change)) return true;
  if ("to" in change && isAdmin(change.to)) return true;
  return change.kind !== "invite" && isAdmin(memberOf(team, change.email));
}

/**
 * Whoever made a person's link may know their password. So under the two-person rule, a new admin's
 * credentials are reset, and one person cannot act as two admins.
 */
export function resetsCredentials({ security }: Team, change: Change): boolean {
  return (
    security.twoPersonRule &&
    change.kind === "access" &&
    !isAdmin(change.from) &&
    isAdmin(change.to)
  );
}

export function makesLink(team: Team, change: Change): boolean {
  if (change.kind !== "access") return ["invite", "reinvite", "reset"].includes(change.kind);
  const needsOne = team.security.passwordSignIn || !memberOf(team, change.email).joined;
  return resetsCredentials(team, change) && needsOne;
}
