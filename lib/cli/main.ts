import { Command, Option } from "commander";
import { roles } from "@/lib/model/people/people";
import { isProblem } from "@/lib/model/problem";
import { VERSION } from "@/lib/model/version";
import { backup, restoreBackup } from "./backup";
import { demo } from "./demo";
import { doctor } from "./doctor";
import {
  addUser,
  changePassword,
  createToken,
  disableUser,
  enableUser,
  endTwoPersonRule,
  listUsers,
  resetSignIn,
  resetSso,
} from "./people";
import { serve } from "./serve";
import { simulator } from "./simulator";

const dev = new Option("--dev", "compile pages on demand, for working on Parapet");
const passwordStdin = new Option("--password-stdin", "read the password from standard input");

const program = new Command("parapet")
  .description("A self-hosted security console. Settings come from the environment or a .env file.")
  .version(VERSION);

program.command("serve").description("run the console").addOption(dev).action(serve);

program
  .command("demo")
  .description("run the console on simulated data")
  .addOption(dev)
  .action(demo);

program
  .command("simulator")
  .description("run the simulated vendor alone")
  .option("--port <port>", "port on 127.0.0.1", "4010")
  .option("--incidents <count>", "incidents to start with, over both accounts", "2000")
  .option("--devices <count>", "devices to start with, over both accounts", "1200")
  .option("--managed <count>", "accounts that the service provider manages", "3")
  .option("--seed <number>", "the same seed gives the same data", "1")
  .option("--latency <ms>", "delay before each answer", "0")
  .option("--arrivals <seconds>", "mean time between new incidents, or 0 for none", "20")
  .action(simulator);

const user = program.command("user").description("manage the people who may sign in");
user
  .command("add <email>")
  .description("add a person")
  .addOption(new Option("--role <role>").choices(roles).makeOptionMandatory())
  .option(
    "--account <id>",
    "limit them to this account; may be repeated",
    (id: string, earlier: string[] | undefined) => [...(earlier ?? []), id],
  )
  .addOption(passwordStdin)
  .action(addUser);
user
  .command("password <email>")
  .description("set a password, and sign the person out")
  .addOption(passwordStdin)
  .action(changePassword);
user.command("disable <email>").description("end a person's access at once").action(disableUser);
user
  .command("enable <email>")
  .description("let a disabled person sign in again")
  .action(enableUser);
user
  .command("reset-sso <email>")
  .description("unlink a person from their account at the identity provider")
  .action(resetSso);
user.command("list").description("list everyone").action(listUsers);

program
  .command("token")
  .description("manage API tokens")
  .command("create <email>")
  .description("print a token that acts as this person")
  .option("--name <name>", "what Settings and the audit log call it")
  .option("--read-only", "let it change nothing")
  .option("--account <id...>", "limit it to these accounts; may be repeated")
  .action(createToken);

program
  .command("sign-in")
  .description("get back in when single sign-on or the MFA service fails")
  .command("reset")
  .description("switch password sign-in on, and the second step off")
  .action(resetSignIn);

program
  .command("two-person-rule")
  .description("for when no second admin is left to ask")
  .command("off")
  .description("switch the two-person rule off")
  .action(endTwoPersonRule);

program
  .command("doctor")
  .description("check the settings, the database and each of the vendor's services")
  .action(doctor);

program
  .command("backup <file>")
  .description("write everything but the secret to a new file, while the server runs or not")
  .action(backup);

program
  .command("restore <file>")
  .description("read a backup into an empty SQLite or PostgreSQL database")
  .option("--keep-tokens", "leave API tokens working, also any revoked since the backup")
  .action(restoreBackup);

// If the pipe is closed, Next would loop for ever writing the EPIPE error to the same pipe.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  console.error(isProblem(error) ? `parapet: ${error.message}` : error);
  process.exitCode = 1;
}
// Next keeps handles open. Exiting from the callback lets piped output drain first.
process.stdout.write("", () => process.exit());
