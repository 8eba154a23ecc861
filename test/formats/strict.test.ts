import { describe, expect, it } from "vitest"
import { one, outline } from "../support/pgn.ts"
import { failure } from "../support/results.ts"

const KINGS = '[FEN "k7/8/8/8/8/8/8/K7 w - - 0 1"]'
const ODD_SPACE = "The standard has no space of this kind"
const LONG_LINE = "The standard limits a line to 255 characters with its end"

/** A game that fills a line of some length. */
const lineOf = (length: number) => `{${"x".repeat(length - 10)}} 1. e4 *`

describe("strict reading", () => {
  it.each([
    ['%x\n[A "1"]\n{a} 1 e4!? ; b\n1...e5 $1 (1. ... c5) 1/2-1/2', "{a} 1. e4 $5 {b} 1... e5 $1 (1... c5) 1/2-1/2"],
    ["\ufeff1. e4 *", "1. e4 *"],
    ["1.\te4\ve5 *", "1. e4 e5 *"],
    [String.raw`[ A "say \"hi\"" ] *`, "*"],
    [`[SetUp "1"]${KINGS} 1. Kb1 *`, "1. Kb1 *"]
  ])("takes the standard's import format in %j", (text, expected) => {
    expect(outline(text, { strict: true })).toEqual([expected])
  })

  it.each([
    ["1. e4", 4, "The game does not end in a result"],
    ["1. nf3 *", 4, 'The standard writes "nf3" as Nf3'],
    ["1. e2e4 *", 4, 'The standard writes "e2e4" as e4'],
    ["1. e4 f5 2. Qh5 *", 13, 'The standard writes "Qh5" as Qh5+'],
    ["1. e4 f5 2. Qh5!+ *", 13, 'The standard writes "Qh5!+" as Qh5+'],
    ["1. e4 ± *", 7, "The standard has no such sign by itself"],
    ["1. -- *", 4, "The standard has no null moves"],
    ["1. e4, *", 6, 'The standard has no "," here'],
    ["1. e4 1… e5 *", 8, 'The standard has no "…" here'],
    ["1.\u00a0e4 *", 3, ODD_SPACE],
    ["\u00a01. e4 *", 1, ODD_SPACE],
    ["1. \ufeffe4 *", 4, ODD_SPACE],
    ["1. e4 ½-½", 7, 'The standard writes "½-½" as 1/2-1/2'],
    ["1. e41-0", 4, "The standard has a space before a result"],
    ["1. e4 (1. d4 *) *", 14, "A result cannot stand inside a variation"],
    ["Title 1. e4 *", 1, 'Move 1. "Title" is not a move'],
    ['[A "a"b"] *', 1, "The A tag has quotes that the standard does not allow"],
    ['[A "\t"] *', 1, "The A tag holds a control character"],
    [`[A "1"] ${KINGS} *`, 9, 'A FEN tag needs [SetUp "1"]'],
    [`{${"x".repeat(255)}\n} *`, 1, LONG_LINE]
  ])("refuses %j at column %i", (text, column, detail) => {
    expect(failure(one(text, { strict: true }))).toMatchObject({ line: 1, column, detail })
  })

  it("places an odd space on a later line", () => {
    expect(failure(one("1. e4\n e5\u2003*", { strict: true }))).toMatchObject({ line: 2, column: 4, detail: ODD_SPACE })
  })

  it("takes a line of 254 characters, which its end makes 255, and no longer one", () => {
    expect(one(`${lineOf(254)}\n`, { strict: true })._tag).toBe("Success")
    expect(failure(one(lineOf(255), { strict: true })).detail).toBe(LONG_LINE)
  })
})
