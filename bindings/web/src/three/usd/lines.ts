/**
 * three.js's parser of USD text wants each statement and bracket on a line of its own, and looks for brackets even in
 * strings. Files need not oblige, so they are laid out for it.
 */

const tokens = new RegExp(
    [
        /(?:#|\/\/).*|\/\*[^]*?\*\//, // Comments
        /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/, // Strings
        /@@@.*?@@@|@.*?@|<.*?>/, // Assets and paths
        /\[[^[\]"'@<#/]*\]/, // A list of numbers
        /[^()[\]{},;\n"'@<#/]+|[^]/,
    ]
        .map((each) => each.source)
        .join("|"),
    "g",
);
const escapes: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function unquote(text: string): string {
    const quotes = /^("""|'''|@@@)./s.test(text) ? 3 : 1;
    const inner = text.slice(quotes, -quotes);
    if (/^[@<]/.test(text)) return inner;
    return inner.replace(/\\x([\da-f]{2})|\\(.)/gis, (_, code: string | undefined, letter: string) =>
        code ? String.fromCharCode(parseInt(code, 16)) : (escapes[letter] ?? letter),
    );
}

export class Lines {
    /** Each string, asset and path gives way to its place here, between its marks: `"7"`, `@8@` or `<9<`. */
    readonly literals: string[] = [];
    readonly #lines: string[] = [];
    #line = "layer";
    /** What a block is for, if its bracket starts a line. */
    #heading = "";
    readonly #blocks: { closer: string; heading: string }[] = [];
    /** In the brackets of a value, which stays on one line. */
    #depth = 0;

    constructor(text: string) {
        for (const [token] of text.matchAll(tokens)) if (!/^(#|\/[/*])/.test(token)) this.#take(token);
        if (this.#blocks.length + this.#depth > 0) throw new Error("it ends before its brackets are closed");
    }

    toString(): string {
        return this.#lines.join("\n");
    }

    #take(token: string): void {
        if (/^["'@<]/.test(token)) {
            if (token.length === 1) throw new Error(`it has a ${token} that is never closed`);
            const mark = token[0] === "'" ? '"' : token[0];
            this.#line += `${mark}${this.literals.push(unquote(token)) - 1}${mark}`;
        } else if (token === "[" || (token === "(" && (this.#depth > 0 || /[=:]\s*$/.test(this.#line)))) {
            this.#depth++;
            this.#line += token;
        } else if (this.#depth > 0 || !/^[(){}\],;\n]$/.test(token)) {
            if (token === "]" || token === ")") this.#depth--;
            this.#line += token.replaceAll("\n", " ");
        } else if (token === "(" || token === "{") {
            this.#open(token);
        } else {
            this.#endLine();
            if (")]}".includes(token)) this.#close(token);
        }
    }

    /** A line that gives no value says nothing, unless it heads a block. A time sample becomes an assignment. */
    #endLine(): void {
        const line = this.#line.trim().replace(/^([-+.\de]+)\s*:/i, "$1 =");
        if (line.includes("=")) this.#lines.push(line);
        else this.#heading = line || this.#heading;
        this.#line = "";
    }

    #open(bracket: string): void {
        const heading = this.#line.trim() || this.#heading;
        const lacksValue = heading.includes(":") && !heading.includes("=");
        this.#lines.push(`${heading}${lacksValue ? " =" : ""} ${bracket}`);
        this.#blocks.push({ closer: bracket === "(" ? ")" : "}", heading });
        this.#line = "";
    }

    #close(bracket: string): void {
        const block = this.#blocks.pop();
        if (block?.closer !== bracket) throw new Error(`it has a ${bracket} too many`);
        this.#heading = block.heading;
        this.#lines.push(bracket);
    }
}
