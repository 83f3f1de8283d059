// The built package's types, as a user's editor reads them.
import * as path from "node:path";
import ts from "typescript";
import { ROOT } from "../support/configs";

const entry = path.join(ROOT, "dist", "index.d.ts");
const program = ts.createProgram([entry], {
  module: ts.ModuleKind.Node16,
  target: ts.ScriptTarget.ES2023,
  types: ["node"],
  skipLibCheck: true,
});
const checker = program.getTypeChecker();
const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))).map(resolve);
const isOurs = (node) => node.getSourceFile().fileName.startsWith(path.dirname(entry));
const isPublic = (member) =>
  member.name && !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier);

test("no public type needs zod", () => {
  expect(exported.length).toBeGreaterThan(80);
  expect(
    program
      .getSourceFiles()
      .map(({ fileName }) => fileName)
      .filter((name) => name.includes("/zod/")),
  ).toEqual([]);
});

test("every type that a public member uses is exported", () => {
  const missing = new Set();
  const visit = (node) => {
    const name = ts.isTypeReferenceNode(node)
      ? node.typeName
      : ts.isExpressionWithTypeArguments(node) && node.expression;
    const symbol = name && resolve(checker.getSymbolAtLocation(name));
    const isNamedType = symbol && !(symbol.flags & ts.SymbolFlags.TypeParameter);
    if (isNamedType && (symbol.declarations?.some(isOurs) ?? true) && !exported.includes(symbol))
      missing.add(name.getText());
    ts.forEachChild(node, visit);
  };
  exported.flatMap(({ declarations }) => declarations).forEach(visit);
  expect([...missing]).toEqual([]);
});

test("every public member has a sentence, and every optional prop its default", () => {
  const lacking = exported.flatMap(({ name, declarations: [declaration] }) =>
    (declaration.members ?? []).filter(isPublic).flatMap((member) => {
      const symbol = checker.getSymbolAtLocation(member.name);
      const needsDefault = member.questionToken && /(Props|Options|Fields)$/.test(name);
      const hasDefault = symbol.getJsDocTags(checker).some((tag) => tag.name === "default");
      return symbol.getDocumentationComment(checker).length === 0 || (needsDefault && !hasDefault)
        ? `${name}.${symbol.name}`
        : [];
    }),
  );
  expect(lacking).toEqual([]);
});
