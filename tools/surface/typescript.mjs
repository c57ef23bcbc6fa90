/** Prints what each entry point of the npm package declares. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const folder = resolve("bindings/web");
const ts = createRequire(`${folder}/`)("typescript");
const entries = Object.entries(JSON.parse(readFileSync(`${folder}/package.json`, "utf8")).exports)
    .filter(([, entry]) => entry.types)
    .map(([path, entry]) => [path === "." ? "" : `${path.slice(2)}: `, resolve(folder, entry.types)]);
const program = ts.createProgram(
    entries.map(([, file]) => file),
    { module: ts.ModuleKind.NodeNext, strict: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const textOf = (node) =>
    node
        ? printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replaceAll(/\s+/g, " ")
        : "";
const has = (node, flag) => (ts.getCombinedModifierFlags(node) & flag) !== 0;

function* signatureFacts(name, { parameters, type }) {
    const types = parameters.map((each) => textOf(each.dotDotDotToken) + textOf(each.type));
    const least = parameters.filter((each) => !each.questionToken).length;
    for (let count = least; count <= types.length; count++)
        yield `${name}(${types.slice(0, count).join(", ")})${type ? `: ${textOf(type)}` : ""}`;
}

function* memberFacts(owner, members) {
    for (const member of members) {
        if (has(member, ts.ModifierFlags.Private) || (member.name && ts.isPrivateIdentifier(member.name)))
            continue;
        const name = `${owner}${has(member, ts.ModifierFlags.Static) ? " static " : "."}${textOf(member.name) || "constructor"}`;
        if (ts.isGetAccessor(member)) yield `${name}: ${textOf(member.type)}`;
        else if (ts.isSetAccessor(member)) yield `${name} is settable`;
        else if (member.parameters) yield* signatureFacts(name, member);
        else {
            yield `${name}${textOf(member.questionToken)}: ${textOf(member.type)}`;
            if (ts.isPropertyDeclaration(member) && !has(member, ts.ModifierFlags.Readonly))
                yield `${name} is settable`;
        }
    }
}

function* declarationFacts(name, node) {
    yield name;
    if (ts.isFunctionDeclaration(node)) return yield* signatureFacts(name, node);
    for (const clause of node.heritageClauses ?? []) yield `${name} ${textOf(clause).trim()}`;
    yield* memberFacts(name, node.members ?? node.type?.members ?? []);
    if (!node.type || node.type.members) return;
    for (const each of ts.isUnionTypeNode(node.type) ? node.type.types : [node.type])
        yield `${name} may be ${textOf(each)}`;
}

for (const [prefix, file] of entries) {
    for (const symbol of checker.getExportsOfModule(
        checker.getSymbolAtLocation(program.getSourceFile(file)),
    )) {
        const { declarations } =
            symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
        for (const node of declarations)
            console.log([...declarationFacts(prefix + symbol.name, node)].join("\n"));
    }
}
