import { z } from "zod";

// Runs before any schema is made. Otherwise zod would try `new Function`, which the CSP forbids.
z.config({ jitless: true });
