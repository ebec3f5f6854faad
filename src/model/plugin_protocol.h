/* What kindex and its plugin for QEMU say to each other. docs/methods.md describes the method. */
#ifndef KINDEX_MODEL_PLUGIN_PROTOCOL_H
#define KINDEX_MODEL_PLUGIN_PROTOCOL_H

/* In QEMU's environment: the version of the API that the plugin is to claim. QEMU reads that
 * before it tells its own, so kindex tries one of each range that QEMU has accepted. */
#define PLUGIN_API_VARIABLE "KINDEX_PLUGIN_API"

/* Asked to probe, the plugin prints one of these, and ends QEMU. */
#define PLUGIN_PROBE_KEY "probe"
#define PLUGIN_FITS "kindex-plugin fits"
#define PLUGIN_IS_TOO_OLD "kindex-plugin is too old"

/* Otherwise it gets three descriptors of files. */
#define PLUGIN_RECORDS_KEY "records"
#define PLUGIN_KALLSYMS_KEY "kallsyms" /* it adds what the guest sends, for later boots too */
#define PLUGIN_MAP_KEY "map"           /* a System.map, which may be empty */

/* With this as 1, it also tells what each address cost. */
#define PLUGIN_SITES_KEY "sites"

enum { MOST_COUNTED_CPUS = 64 };

/* A guest's clock moves by two to this power of nanoseconds for each instruction. A kernel spins
 * for fixed times as it boots, so a slower clock would make that dear. */
enum { ICOUNT_SHIFT = 2 };

/* What the guest may ask to have counted. */
#define INSTRUCTIONS_UNIT "instructions"
#define TRANSFERS_UNIT "transfers"
#define CROSSINGS_UNIT "crossings"

/* Its first record is `ready`, whose `symbols` are one of these. For each slice there follow the
 * `call`, `line` and `lock` records of a run file, and a `window` with the totals.
 * With sites there are three more. `booted` has the `name` of a function that ran before the first
 * test was set up, and `entered` that of any other that ran at any time since the last slice. A
 * `site` is the instruction `at` an address, and those that follow by the hexadecimal `steps`. It
 * has the `count` of each, or what its callees counted as `below`. A line and a lock then have the
 * address of their busiest user as `at`. */
#define SYMBOLS_OF_GUEST "kallsyms"
#define SYMBOLS_OF_MAP "map"
#define SYMBOLS_STALE "stale"
#define SYMBOLS_NONE "none"

#define USER_FUNCTION "[user]"
#define BACKGROUND_FUNCTION "[background]" /* stands for the callers that were not seen */

#endif
