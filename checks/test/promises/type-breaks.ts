/** Compares two sets of API reports as types, and names what a released program would lose. */
import ts from 'typescript';

/** The text of each report, by its name: `sandpile`, `grid-core-formats`. */
export type Reports = Record<string, string>;

const codeOf = (report: string) => /```ts\n([^]*)```/.exec(report)![1];
const parse = (code: string) => ts.createSourceFile('a.ts', code, ts.ScriptTarget.Latest, true);
const isExported = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;

/**
 * TypeScript lets a method narrow its parameters, but not a property that holds a function, so
 * methods become properties. A class's name stands for today's class, as it does in a real program.
 */
function strictCode(code: string, module: string) {
  const edits: [from: number, to: number, text: string][] = [];
  const visit = (node: ts.Node) => {
    if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) {
      const start = node.name.getStart();
      const twins = (node.parent as ts.ClassDeclaration).members.filter(
        (member) => member.name?.getText() === node.name.getText(),
      );
      const calls = twins.map((twin) => code.slice(twin.name!.end, twin.end)).join(' ');
      if (twins[0] === node) edits.push([start, node.end, `${node.name.getText()}: { ${calls} };`]);
      else edits.push([node.getStart(), node.end, '']);
      return;
    }
    if (ts.isConstructorDeclaration(node)) {
      const parameters = node.parameters.map((parameter) => parameter.getText()).join();
      edits.push([node.getStart(), node.end, `static $new: new (${parameters}) => unknown;`]);
    } else if (ts.isClassDeclaration(node)) {
      edits.push([node.name!.end, node.name!.end, '$']);
      edits.push([node.end, node.end, `\nimport { ${node.name!.text} } from '${module}';`]);
    }
    ts.forEachChild(node, visit);
  };
  visit(parse(code));
  return edits
    .sort((a, b) => b[0] - a[0])
    .reduce((text, [from, to, added]) => text.slice(0, from) + added + text.slice(to), code);
}

/** For each released export, a type `[released, current]`. */
function pairsOf(code: string) {
  const pairs = new Map<string, string>();
  for (const statement of parse(code).statements) {
    const node = (
      ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement
    ) as ts.InterfaceDeclaration;
    if (ts.isImportDeclaration(statement) || !isExported(node)) continue;
    const name = node.name.text;
    const bounds = node.typeParameters?.map(({ constraint }) => (constraint ? 'never' : 'string'));
    const generic = bounds ? `<${bounds.join()}>` : '';
    if (ts.isClassDeclaration(node)) {
      pairs.set(name, `[Old.${name}$, New.${name}]`);
      pairs.set(`${name}$static`, `[typeof Old.${name}$, typeof New.${name}]`);
    } else if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) {
      pairs.set(name, `[Old.${name}${generic}, New.${name}${generic}]`);
    } else pairs.set(name, `[typeof Old.${name}, typeof New.${name}]`);
  }
  return [...pairs].map(([name, pair]) => `export type ${name} = ${pair};`).join('\n');
}

const libraries = new Map<string, ts.SourceFile | undefined>();

function compile(files: Map<string, string>) {
  const options = { strict: true, lib: ['lib.es2023.d.ts'], types: [], noEmit: true };
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.getSourceFile = (name, version) => {
    if (files.has(name)) return ts.createSourceFile(name, files.get(name)!, version);
    if (!libraries.has(name)) libraries.set(name, getSourceFile(name, version));
    return libraries.get(name);
  };
  host.resolveModuleNameLiterals = (names) =>
    names.map(({ text }) => {
      const name = text.replace(/^@gridfall\/(.*)/, (_, path) => `/new/${path.replace('/', '-')}`);
      return { resolvedModule: { resolvedFileName: `${name}.d.ts`, extension: '.d.ts' } };
    });
  return ts.createProgram([...files.keys()], options, host);
}

/** Functions may take more, and objects may gain fields. All else must stay as it was. */
function* breaksIn(checker: ts.TypeChecker, old, now, path: string, seen: Set<ts.Type>) {
  if (old === now || seen.has(old)) return;
  seen.add(old);
  const fits = (from: ts.Type, to: ts.Type) => checker.isTypeAssignableTo(from, to);
  const deeper = (was, is, step = '') => breaksIn(checker, was, is, path + step, seen);
  const membersOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);
  if (old.getCallSignatures().length > 0) {
    if (!fits(now, old)) yield `${path} takes less, or gives something else`;
  } else if (old.isUnion() || now.isUnion()) {
    for (const member of membersOf(old)) {
      const heirs = membersOf(now).filter((heir) => fits(heir, member));
      const heir = heirs.find((each) => fits(member, each)) ?? heirs.at(0);
      if (heir) yield* deeper(member, heir);
      else yield `${path} has lost ${checker.typeToString(member)}`;
    }
    if (!fits(now, old)) yield `${path} has gained a case`;
  } else if (checker.isArrayType(old) && checker.isArrayType(now) && fits(now, old)) {
    yield* deeper(checker.getTypeArguments(old)[0], checker.getTypeArguments(now)[0], '[]');
  } else if (isOurObject(old)) {
    for (const property of old.getProperties()) {
      const [step, was] = [`.${property.name}`, checker.getTypeOfSymbol(property)];
      const heir = now.getProperty(property.name);
      if (property.name === 'prototype') continue;
      if (property.name === '$new') {
        if (!fits(now, was)) yield `${path}'s constructor takes less`;
      } else if (!heir) yield `${path}${step} is gone`;
      else yield* deeper(was, checker.getTypeOfSymbol(heir), step);
    }
  } else if (!fits(now, old) || !fits(old, now)) yield `${path} has another type`;
}

function isOurObject(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every(isOurObject);
  const file = type.getSymbol()?.declarations?.[0].getSourceFile().fileName;
  return !!file && (file.startsWith('/old/') || type.getSymbol()!.name === '__type');
}

export function typeBreaks(released: Reports, current: Reports): string[] {
  const files = new Map<string, string>();
  for (const [name, report] of Object.entries(current)) {
    files.set(`/new/${name}.d.ts`, `${codeOf(report)}\nexport {};`);
  }
  for (const [name, report] of Object.entries(released)) {
    const imports = `import * as Old from '/old/${name}';\nimport * as New from '/new/${name}';`;
    files.set(`/old/${name}.d.ts`, `${strictCode(codeOf(report), `/new/${name}`)}\nexport {};`);
    files.set(`/pairs/${name}.ts`, `${imports}\n${pairsOf(codeOf(report))}`);
  }
  const program = compile(files);
  const checker = program.getTypeChecker();
  return Object.keys(released).flatMap((name) => {
    const pairs = program.getSourceFile(`/pairs/${name}.ts`)!;
    const missing = program.getSemanticDiagnostics(pairs);
    if (missing.length > 0) {
      return missing.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
    }
    return pairs.statements.filter(ts.isTypeAliasDeclaration).flatMap((pair) => {
      const [old, now] = checker.getTypeArguments(checker.getTypeAtLocation(pair) as never);
      return [...breaksIn(checker, old, now, `${name}: ${pair.name.text}`, new Set())];
    });
  });
}
