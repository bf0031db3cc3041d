// Asks the type checker what each name in the source refers to, and MDN which browsers have that.

import { relative, resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { complaint, refuse, support } from "./floor.mjs";

const BUILT_IN = /\/lib\.[\w.]+\.d\.ts$/;

function namesIn(node, found = []) {
  if (node.kind === SyntaxKind.Identifier) found.push(node);
  // A type is gone by the time that the browser sees the code.
  const isType = node.kind >= SyntaxKind.FirstTypeNode && node.kind <= SyntaxKind.LastTypeNode;
  if (!isType) node.forEachChild((child) => void namesIn(child, found));
  return found;
}

/** The interface or variable whose declaration holds this member's. */
function ownerOf(declaration) {
  for (let node = declaration.parent; node; node = node.parent) {
    if (node.name) return node.name.text.replace(/^Readonly|Constructor$/, "");
  }
}

/** The feature's name and its entry in MDN's tables. `receiver` gives the type left of the dot. */
function lookUp(member, declaration, receiver) {
  const { api, javascript, webassembly } = support();
  const tables = { ...api, ...javascript.builtins, WebAssembly: webassembly.api };
  tables.IteratorObject = tables.Iterator;
  const owner = ownerOf(declaration);
  if (!owner) return [member, tables[member] ?? api.Window[member]];
  const isStatic = declaration.parent.kind !== SyntaxKind.InterfaceDeclaration;
  const under = (name) =>
    (isStatic && tables[name]?.[`${member}_static`]) ||
    tables[name]?.[member] ||
    (/\dArray$/.test(name) && tables.TypedArray[member]);
  // MDN files a mixin's members under each interface that has them.
  const name = under(owner) ? owner : receiver().find(under);
  return name
    ? [`${name}.${member}`, under(name)]
    : [member, owner.startsWith("Window") && api[member]];
}

function check({ program, checker }, file) {
  const source = program.getSourceFile(file);
  const names = namesIn(source);
  const lineage = (type) => [
    type?.getSymbol()?.name,
    ...(type?.isClassOrInterface() ? type.getBaseTypes().flatMap(lineage) : []),
  ];
  return checker.getSymbolAtLocation(names).flatMap((symbol, n) => {
    const { parent, text } = names[n];
    if (parent.parent?.questionDotToken && parent.parent.expression === parent) return []; // a.b?.()
    if (parent.kind === SyntaxKind.BindingElement) {
      symbol = checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), text);
    }
    const declared = symbol?.declarations.find(({ path }) => BUILT_IN.test(path));
    if (!declared) return [];
    const receiver = () =>
      parent.expression
        ? lineage(checker.getNonNullableType(checker.getTypeAtLocation(parent.expression)))
        : [];
    const problem = complaint(...lookUp(text, declared.resolve(), receiver));
    const { line } = source.getLineAndCharacterOfPosition(names[n].end);
    return problem ? [`${relative(".", file)}:${line + 1}: ${problem}`] : [];
  });
}

/** Throws if the source in these TypeScript projects uses anything above the floor. */
export function checkScripts(configs) {
  const api = new API();
  try {
    const snapshot = api.createSnapshot({ openProjects: configs.map((path) => resolve(path)) });
    const ours = (file) => !/\/node_modules\/|\.d\.ts$/.test(file);
    refuse(
      snapshot.getProjects().flatMap((project) => {
        const files = project.program.getSourceFileNames().filter(ours);
        return files.flatMap((file) => check(project, file));
      }),
    );
  } finally {
    api.close();
  }
}
