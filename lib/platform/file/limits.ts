// Far above real use: 10,000 certificates take about 1 MiB and nest 4 deep.
export const MOST_BYTES = 8 * 2 ** 20;
export const MOST_DEPTH = 64;
/** What aliases may add to a file, counting each value as its length plus `VALUE_COST`. */
export const MOST_EXPANSION = 16 * 2 ** 20;
export const VALUE_COST = 16;
export const MOST_LIST_ITEMS = 10_000;
/** Of one config, with all that it extends. The limits on size hold for those together. */
export const MOST_FILES = 64;
