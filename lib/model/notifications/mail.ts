import { z } from "zod";

const ADDRESS =
  /^[\w#$%&'*+/=?^`{|}~!-]+(\.[\w#$%&'*+/=?^`{|}~!-]+)*@([a-z\d-]+\.)*[a-z][a-z\d-]*$/;

/** Stricter than a person's address: nothing in it can add a recipient or a header. */
export const mailAddress = z
  .string("is not an e-mail address")
  .trim()
  .toLowerCase()
  .max(254, "is longer than 254 characters")
  .regex(ADDRESS, "is not an e-mail address");

export const NO_MAIL_SERVER =
  "No mail server is set. Set PARAPET_SMTP_URL and PARAPET_MAIL_FROM, and restart Parapet.";
