/** That of package.json. The test of the packed package holds the two together. */
export const VERSION = "0.2.0";
