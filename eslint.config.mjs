import js from "@eslint/js";
import typescript from "typescript-eslint";

/** Each layer of lib/ may import only the layers before it. */
const LAYERS = [
  ["core/**"],
  ["kubernetes/**"],
  ["google/**"],
  ["cert-manager/**"],
  ["platform-config.ts", "stack.ts"],
  ["config/**"],
  ["index.ts"],
  ["kube-api/**"],
  ["doctor/**"],
  ["sandbox/**"],
  ["cli/**"],
];

const PROVIDER_ROOTS = ["google", "helm", "kubernetes"].map((name) => ({
  name: `@cdktf/provider-${name}`,
  message: "Import by deep path: the package root takes seconds to load.",
}));

const oneWayImports = LAYERS.map((layer, index) => {
  const later = LAYERS.slice(index + 1).flatMap((entries) => entries.map((entry) => entry.replace(/\/\*\*|\.ts/, "")));
  const upward = { regex: `^(\\.\\./)+(${later.join("|")})(/|$)`, message: "Imports point one way." };
  const sideways = { regex: `^\\./(${later.join("|")})(/|$)`, message: "Imports point one way." };
  const patterns = later.length === 0 ? [] : [layer[0].endsWith(".ts") ? sideways : upward];
  return {
    files: layer.map((entry) => `lib/${entry}`),
    rules: { "no-restricted-imports": ["error", { paths: PROVIDER_ROOTS, patterns }] },
  };
});

export default typescript.config(
  { ignores: ["dist", "cdktf.out"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["main.ts", "{lib,bench,harness,scripts}/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/consistent-type-imports": "error",
      "max-lines": ["error", 300],
      curly: ["error", "multi-line"],
    },
  },
  {
    files: ["**/*.{mjs,cjs}"],
    languageOptions: { globals: { process: "readonly", require: "readonly", __filename: "readonly" } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  oneWayImports,
);
