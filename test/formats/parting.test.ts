// Where one game of a text ends and the next begins, and what becomes of the text between them.
import { Pgn } from "effect-tabletop/chess"
import { duck } from "effect-tabletop/variants"
import { describe, expect, it } from "vitest"
import { inOutline, outline, record, streamed } from "../support/pgn.ts"
import { success } from "../support/results.ts"

const CASTLES = '[FEN "k7/8/8/8/8/8/8/4K2R w K - 0 1"][SetUp "1"]'

const skippedIn = (text: string, options = {}) =>
  Pgn.parse(text, options).map((read) => success(read).warnings.flatMap((warning) => warning.text ?? []))

describe("a move number 1 at the start of a line", () => {
  it.each([
    ["after White's first move, before another", "1. e4\n1. d4", ["1. e4 *", "1. d4 *"]],
    ["after a first move and its variation", "1. e4 (1. d4 d5 2. c4)\n1. c4", ["1. e4 (1. d4 d5 2. c4) *", "1. c4 *"]],
    [
      "after a variant's first turn",
      '[Variant "Duck"] 1. e4,e6 d5,e5 2. d4,d6\n1. d4',
      ["1. e4,e6 d5,e5 2. d4,d6 *", "1. d4 *"]
    ],
    ["after an empty line in a faulty game's open variation", "1. e5 (1. d4\n\n1. c4", ["error 1:4", "1. c4 *"]]
  ])("starts a game %s", (_, text, expected) => {
    expect(outline(text, { variants: [duck] })).toEqual(expected)
  })

  it.each([
    ["for Black's first move", "1. e4\n1. e5", "1. e4 e5 *"],
    ["for Black's first move, after a variation", "1. e4 (1. d4 d5 2. c4)\n1. e5", "1. e4 (1. d4 d5 2. c4) 1... e5 *"],
    ["for Black's first move, twice", "1. e4 1.\n1. e5", "1. e4 e5 *"],
    ["for Black's first move, after a wrong first number", "2. e4\n1. e5", "1. e4 e5 *"],
    ["with Black's dots", "1. e4 e5 2. d4\n1... d5", "1. e4 e5 2. d4 d5 *"],
    ["in a variation, even after an empty line", "1. e4 (\n\n1. d4)", "1. e4 (1. d4) *"],
    ["in a faulty game's variation", "1. e5 (\n1. d4)", "error 1:4"],
    ["within a variant's first turn", '[Variant "Duck"] 1. e4,\n1. d4', "1. e4,d4 *"],
    ["after a FEN tag", `${CASTLES} 1. Kd1 Kb8\n1. Rh3`, "1. Kd1 Kb8 2. Rh3 *"]
  ])("starts no game %s", (_, text, expected) => {
    expect(outline(text, { variants: [duck] })).toEqual([expected])
  })

  it("starts none within a line", () => {
    expect(outline("1. e4 e5 1. d4")).toEqual(["1. e4 e5 2. d4 *"])
  })
})

describe("tags with no moves between them", () => {
  it.each([
    ["the first tag comes again", '[A "1"][B "1"][A "2"]', ["AB", "A"]],
    ["an Event tag comes again", '[A "1"][Event "1"][Event "2"]', ["AEvent", "Event"]],
    ["a tag comes again after an empty line", '[A "1"][B "1"]\n\n[B "2"]', ["AB", "B"]],
    ["a tag comes again on the next line", '[A "1"][B "1"]\n[B "2"]', ["ABB"]],
    ["a new tag comes after an empty line", '[A "1"]\n\n[B "1"][Event "1"]', ["ABEvent"]]
  ])("are parted or not when %s", (_, text, expected) => {
    const namesOf = (game: Pgn.PgnGame) => game.tags.map(([name]) => name).join("")
    expect(Pgn.parse(text).map(success).map(namesOf)).toEqual(expected)
  })
})

describe("a forfeit that could be a move", () => {
  it.each([
    ["0-0", "1. 0-0", ["error 1:4"]],
    ["0-0", '[A "1"] 0-0', ["*"]],
    ["0-0", `${CASTLES} 0-0`, ["1. O-O *"]],
    ["--", '[A "1"] --', ["1. -- *"]],
    ["+-", '[Result "0-0"] 1. e4 +-', ["1. e4 $18 *"]],
    ["+--", '1. e4 (1. d4 +--\n[A "1"]', ["error 1:7", "*"]],
    ["+--", "1. e4 +-- 1. d4", ["error 1:14"]],
    ["+--", "1. e4\n+-- Title", ["error 2:5"]],
    ["+--", "1. e4 +-- {ill\n} ; late\n1. d4", ["1. e4 1-0", "1. d4 *"]]
  ])("such as %s is told by its place in %j, wherever the chunks are cut", (_, text, expected) => {
    const byCharacter = streamed(text.split("")).map(inOutline)
    expect([outline(text), byCharacter]).toEqual([expected, expected])
  })
})

describe("text between games", () => {
  it.each([
    ["[Club night]\n1. e4 *", [["[Club night]"]]],
    ['[A "1"] 1. e4 *\n[Club night]\n1. d4 *', [[], ["[Club night]"]]],
    ["[Round] 1. d4\n1. e4 *", [["[Round] 1. d4"]]],
    ["Title   \n1. e4 *", [["Title"]]],
    ["1. e4 * ; so it ends\n1. d4 *", [[], ["; so it ends"]]],
    ["1. e4 *\n{a\rb\r\nc}", [["{a\nb\nc}"]]],
    ["1. e4 *\n{open", [["{open"]]],
    ['{open\n[A "1"] {a} 1. e4 *', [["{open"]]],
    ["1. e4 *\n{a}\n\n{b}\n{c}\n1. d4 *", [[], ["{a}"]]]
  ])("in %j is kept in a warning", (text, expected) => {
    expect(skippedIn(text)).toEqual(expected)
  })

  it.each([
    ["as near to it as to the game before", "1. e4 *\n{a}\n1. d4", "{a} 1. d4 *"],
    ["after a heading, however far off", "1. e4 *\nRound 2\n{a}\n\n\n1. d4", "{a} 1. d4 *"],
    ["on both sides of a narrower gap", "1. e4 *\n\n{a}\n{b}\n1. d4", "{a b} 1. d4 *"]
  ])("opens the next game if it is a comment %s", (_, text, expected) => {
    expect(outline(text)).toEqual(["1. e4 *", expected])
  })

  it("is kept only until it is as long as a game may be", () => {
    expect(skippedIn(`${"a heading.\n".repeat(9)}1. e4 *`, { maxGameLength: 21 })).toEqual([["a heading.\na heading."]])
  })
})

describe("a comment that holds a line of tags", () => {
  it("is one comment if it is closed before another opens", () => {
    expect(record('1. e4 {see\n[Event "x"]\nthere} *').moves[0].comments).toEqual(['see [Event "x"] there'])
  })

  it("does not make a later comment with a brace in it look unclosed", () => {
    expect(outline('[A "1"]\n[B "1"]\n1. e4 {a {b} *')).toEqual(["1. e4 {a (b} *"])
  })

  it("ends at those tags, and not at earlier ones, if it is never closed", () => {
    expect(outline('[A "1"]\n[B "1"]\n1. e4 {open\n[A "2"]\n1. d4 *')).toEqual(["error 3:7", "1. d4 *"])
  })
})
