import js from "@eslint/js";
import typescript from "typescript-eslint";

/** Each layer of lib/ may import only the layers before it. */
const LAYERS = [
  "core",
  "kubernetes",
  "google",
  "cert-manager",
  "platform",
  ...["app", "kube-api", "doctor", "preflight", "sandbox", "import", "cli"].map((name) => `tools/${name}`),
];

const PROVIDER_ROOTS = ["google", "helm", "kubernetes"].map((name) => ({
  name: `@cdktf/provider-${name}`,
  message: "Import by deep path: the package root takes seconds to load.",
}));

const TOKEN_TESTS = {
  regex: "/tokens$",
  importNames: ["isToken", "holdsToken"],
  message: "A rule reads a view, in which each token is UNKNOWN.",
};

const oneWayImports = LAYERS.flatMap((layer, index) => {
  const later = LAYERS.slice(index + 1).map((name) => name.replace("tools/", "(tools/)?"));
  const upward =
    later.length === 0 ? [] : [{ regex: `^(\\.\\./)+(${later.join("|")})/`, message: "Imports point one way." }];
  const restrict = (files, patterns) => ({
    files,
    rules: { "no-restricted-imports": ["error", { paths: PROVIDER_ROOTS, patterns }] },
  });
  return [restrict([`lib/${layer}/**`], upward), restrict([`lib/${layer}/**/*rules.ts`], [...upward, TOKEN_TESTS])];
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
    languageOptions: {
      globals: { exports: "writable", process: "readonly", require: "readonly", __filename: "readonly" },
    },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  { files: ["lib/*/props.ts"], rules: { "max-lines": "off" } },
  {
    files: ["lib/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportDeclaration[source.value='zod'] > ImportSpecifier",
          message: "Write `import * as z`: a named import puts all of zod into the bundle, which doubles it.",
        },
      ],
    },
  },
  oneWayImports,
);
