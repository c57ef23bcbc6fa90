/** Assertions that work in a page as well as in Node. */

const show = (value) =>
    JSON.stringify(value, (_, each) =>
        typeof each === "bigint" ? `${each}n` : ArrayBuffer.isView(each) ? [...each] : each,
    );

export function ok(condition, what) {
    if (!condition) throw new Error(`expected ${what}`);
}

export function same(found, wanted, what = "a value") {
    if (!Object.is(found, wanted)) throw new Error(`${what} is ${String(found)}, not ${String(wanted)}`);
}

export function equal(found, wanted, what = "a value") {
    if (show(found) !== show(wanted)) throw new Error(`${what} is ${show(found)}, not ${show(wanted)}`);
}

/** For numbers, lists of them, and three.js vectors. */
export function near(found, wanted, tolerance, what = "a value") {
    const [a, b] = [found, wanted].map((each) => (typeof each === "number" ? [each] : [...each]));
    if (a.length !== b.length || !a.every((each, i) => Math.abs(each - b[i]) <= tolerance))
        throw new Error(`${what} is ${a}, not within ${tolerance} of ${b}`);
}

/** The action may throw or reject. Returns its error. */
export async function fails(action, code, pattern = /./) {
    try {
        await action();
    } catch (error) {
        if (error.name !== "CairnError" || error.code !== code || !pattern.test(error.message))
            throw new Error(
                `expected ${code} ${pattern}, but got ${error.name} ${error.code}: ${error.message}`,
                {
                    cause: error,
                },
            );
        return error;
    }
    throw new Error(`expected ${code} ${pattern}, but nothing failed in ${action}`);
}
