// Writes bin/library.d.mts from the exports of src/index.ts, or with --print prints it.
// A bundler of declarations would copy whatever a type is made from, such as a table of options. This asks the
// checker what each type comes to: exported types keep their names, and any other of ours is written out in place.
// A member, or an interface's members, marked @internal is left out.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { API, SymbolFlags, TypeFlags } from 'typescript/sync';

const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const OUTPUT = pathOf('bin/library.d.mts');

const HEADER = `// Generated from src/index.ts by \`npm run types\`. Do not edit it.
import type * as GeoJSON from 'geojson';
import type { z } from 'zod';

/** The zod that a source or a tool takes its \`input\` from. */
export { z } from 'zod';`;

/** The packages whose types a user has too, and the prefix of their names. Any other's is an `object`. */
const PREFIXES = { typescript: '', '@typescript': '', '@types/node': '', '@types/geojson': 'GeoJSON.', zod: 'z.' };

const api = new API({ cwd: pathOf('') });
const [project] = api.createSnapshot({ openProjects: [pathOf('tsconfig.json')] }).getProjects();
const { checker } = project;

const exported = checker
  .getExportsOfModule(checker.getSymbolOfSourceFile(pathOf('src/index.ts')))
  .filter(({ name }) => name !== 'z')
  .map((each) => ({ name: each.name, symbol: each.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each }))
  .sort((a, b) => a.name.localeCompare(b.name, 'en'));
const types = exported.filter(({ symbol }) => symbol.flags & SymbolFlags.Type);
const functions = exported.filter((each) => !types.includes(each));
const declared = new Map(types.map(({ name, symbol }) => [name, checker.getDeclaredTypeOfSymbol(symbol)]));
const names = new Map([...declared].map(([name, { id }]) => [id, name]));
const unions = [...declared.values()].filter((type) => type.isUnionType());

const nameOf = (type) => names.get((type.isTypeReference() ? type.getTarget() : type).id);
const packageOf = (symbol) => /.*node_modules\/(@types\/[^/]+|[^/]+)/.exec(symbol?.declarations[0]?.path ?? '')?.[1];
const isInternal = (symbol) => !!symbol?.getJsDocTags(checker).some(({ name }) => name === 'internal');
const angled = (list) => (list.length > 0 ? `<${list.map((each) => write(each)).join(', ')}>` : '');
const argumentsOf = (type) => (type.isTypeReference() ? checker.getTypeArguments(type) : []);

function write(type, isOptional = false) {
  const name = nameOf(type);
  if (name) return name + angled(argumentsOf(type));
  return writeForeign(type) ?? writeOut(type, isOptional);
}

function writeForeign(type) {
  // Such aliases as Pick and Record belong to TypeScript, but what they make is ours.
  const symbol = [type.getAliasSymbol(), type.getSymbol()].find((each) => packageOf(each) && each.name !== '__type');
  if (!symbol || type.isMappedType() || checker.isArrayType(type)) return undefined;
  const prefix = PREFIXES[packageOf(symbol)];
  if (prefix === undefined) return 'object';
  if (symbol.flags & SymbolFlags.Function) return `typeof ${symbol.name}`;
  // After the first, zod's arguments are its own business.
  return prefix + symbol.name + angled(argumentsOf(type).slice(0, prefix === 'z.' ? 1 : undefined));
}

function writeOut(type, isOptional) {
  if (type.isUnionType()) return writeUnion(type, isOptional);
  if (type.isIntersectionType() && type.getTypes().some((part) => nameOf(part) ?? writeForeign(part)))
    return type
      .getTypes()
      .map((part) => write(part))
      .join(' & ');
  // The formatter drops the brackets that are not needed.
  if (checker.isArrayType(type)) return `(${write(argumentsOf(type)[0])})[]`;
  if (checker.isTupleType(type)) return writeTuple(type);
  if (!type.isObjectType() && !type.isIntersectionType()) return checker.typeToString(type);
  const [call] = type.getCallSignatures();
  if (call) return `(${writeSignature(call, ' =>')})`;
  const [index] = type.getIndexInfos();
  if (index && type.getProperties().length === 0) return `Record<${write(index.keyType)}, ${write(index.valueType)}>`;
  const members = membersOf(type);
  return members.some((member) => member.includes('\n')) ? `{\n${members.join('\n')}\n}` : `{ ${members.join(' ')} }`;
}

function writeUnion(type, isOptional) {
  // The checker flattens a union of unions, so an exported one is known by its members.
  const parts = type.getTypes().filter(({ flags }) => !(isOptional && flags & TypeFlags.Undefined));
  const named = unions.filter((union) => union !== type && union.getTypes().every((part) => parts.includes(part)));
  const rest = parts.filter((part) => !named.some((union) => union.getTypes().includes(part)));
  const written = [...named, ...rest].map((part) => write(part));
  const isAbsence = (text) => text === 'null' || text === 'undefined';
  return written
    .sort((a, b) => isAbsence(a) - isAbsence(b))
    .join(' | ')
    .replace('false | true', 'boolean');
}

function writeTuple(type) {
  const labels = type.getTarget().labeledElementDeclarations?.map((each) => each?.resolve(project).name.text) ?? [];
  return `[${argumentsOf(type).map((each, at) => (labels[at] ? `${labels[at]}: ` : '') + write(each))}]`;
}

function writeParameters(signature) {
  const parameters = signature.getParameters().map((symbol) => {
    const isOptional = checker.isOptionalParameter(symbol.valueDeclaration.resolve(project));
    // One that is destructured has no name.
    const name = symbol.name.startsWith('__') ? 'details' : symbol.name;
    return `${name}${isOptional ? '?' : ''}: ${write(checker.getTypeOfSymbol(symbol), isOptional)}`;
  });
  return `(${parameters.join(', ')})`;
}

function writeSignature(signature, arrow = ':') {
  return `${angled(signature.getTypeParameters())}${writeParameters(signature)}${arrow} ${write(signature.getReturnType())}`;
}

function membersOf(type, bases = []) {
  const properties = type
    .getProperties()
    .filter((symbol) => !bases.some((base) => base.getProperty(symbol.name)))
    .filter((symbol) => !isInternal(symbol) && !isInternal(checker.getParentOfSymbol(symbol)) && !packageOf(symbol));
  const indexes = type.getIndexInfos().map((each) => `[key: ${write(each.keyType)}]: ${write(each.valueType)};`);
  return [...properties.map(writeProperty), ...indexes];
}

function writeProperty(symbol) {
  const type = checker.getTypeOfSymbol(symbol);
  const isOptional = !!(symbol.flags & SymbolFlags.Optional);
  const name = `${checker.isReadonlySymbol(symbol) ? 'readonly ' : ''}${symbol.name}${isOptional ? '?' : ''}`;
  const rest =
    symbol.flags & SymbolFlags.Method
      ? writeSignature(type.getNonNullableType().getCallSignatures()[0])
      : `: ${write(type, isOptional)}`;
  return `${commentOf(symbol)}${name}${rest};`;
}

function commentOf(symbol) {
  const text = symbol.getDocumentationComment(checker) || helpOf(symbol);
  return text ? `/** ${text} */\n` : '';
}

/** An option's help, as a sentence. The declaration of an option is its entry in the table. */
function helpOf({ declarations: [declaration] }) {
  if (!declaration?.path.includes('/commands/options/')) return undefined;
  const help = checker.getTypeOfPropertyOfType(checker.getTypeAtLocation(declaration.resolve(project)), 'help')?.value;
  return help && `${help[0].toUpperCase()}${help.slice(1).replace('; repeatable', '')}.`;
}

function declareFunction({ name, symbol }) {
  const [signature] = checker.getTypeOfSymbol(symbol).getCallSignatures();
  return `${commentOf(symbol)}export function ${name}${writeSignature(signature)};`;
}

function declareType({ name, symbol }) {
  const type = declared.get(name);
  const lead = `${commentOf(symbol)}export`;
  if (type.isUnionType()) return `${lead} type ${name} = ${writeUnion(type)};`;
  if (symbol.flags & SymbolFlags.Class) {
    const parameters = writeParameters(checker.getTypeOfSymbol(symbol).getConstructSignatures()[0]);
    return `${lead} class ${name} extends Error {\nconstructor${parameters};\n${membersOf(type).join('\n')}\n}`;
  }
  const bases = (type.isIntersectionType() ? type.getTypes() : (type.getBaseTypes() ?? [])).filter(nameOf);
  const heritage = bases.length > 0 ? ` extends ${bases.map(nameOf)}` : '';
  return `${lead} interface ${name}${angled(argumentsOf(type))}${heritage} {\n${membersOf(type, bases).join('\n')}\n}`;
}

const input = [HEADER, ...functions.map(declareFunction), ...types.map(declareType)].join('\n\n');
api.close();
const biome = [pathOf('node_modules/@biomejs/biome/bin/biome'), 'format', `--stdin-file-path=${OUTPUT}`];
const text = execFileSync(process.execPath, biome, { input, cwd: pathOf('') });
if (process.argv.includes('--print')) process.stdout.write(text);
else writeFileSync(OUTPUT, text);
