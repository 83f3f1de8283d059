export const DEFAULT_CONFIG = process.env.PLATFORM_CONFIG || "platform.yaml";
