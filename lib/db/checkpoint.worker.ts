import Sqlite from "better-sqlite3";
import { task } from "@/lib/threads/task";

export default task((file: string): void => {
  const database = new Sqlite(file, { fileMustExist: true });
  try {
    database.pragma("wal_checkpoint(passive)");
  } finally {
    database.close();
  }
});
