import { Classic, Die, GameState, Move, Pgn, Rule, RuleSet } from "effect-tabletop"
import { describe, expect, it } from "vitest"
import { outcomeOf } from "../support/chess.ts"
import { movetext, one, record } from "../support/pgn.ts"
import { failure, success } from "../support/results.ts"

/** Classic chess under an id of its own, and with more rules. */
const house = (...rules: Array<Rule.Rule>) => RuleSet.makeUnsafe({ id: "house", base: Classic.rules, rules })
const mainline = (text: string, rules = house()) =>
  Pgn.mainline(record(`[Variant "house"] ${text}`, { variants: [rules] }))

describe("a null move", () => {
  it("is a pass that counts as a ply, and lets the whole game pass", () => {
    const game = mainline("1. e4 -- 2. d4 *")
    expect([GameState.pastMoves(game)[1], GameState.rules(game).id]).toEqual([Move.pass, "house+pass"])
    expect(GameState.legalMoves(game)).toHaveLength(21)
    expect(GameState.legalMoves(game)).toContainEqual(Move.pass)
  })

  it("does not let a player pass out of check", () => {
    expect(failure(GameState.move(mainline("1. e4 f5 2. -- -- 3. Qh5+"), Move.pass)).reason._tag).toBe("KingInCheck")
  })

  it.each([
    ["in stalemate", '[FEN "k7/8/1Q6/8/8/8/8/K7 b - -"] 1... --', house(), "GameOver"],
    ["before a roll", "1. --", house(Rule.chance("a die", [Die.d6])), "RollRequired"],
    ["against a rule", "1. --", house(Rule.forbid("no passing", ({ move }) => move._tag === "Pass")), "Custom"],
    [
      "where other moves are preferred",
      "1. --",
      house(Rule.prefer("move", ({ move }) => move._tag !== "Pass")),
      "NotPreferred"
    ]
  ])("is refused %s", (_, text, rules, _tag) => {
    expect(failure(one(`[Variant "house"] ${text}`, { variants: [rules] })).reason).toMatchObject({ reason: { _tag } })
  })

  it("leaves stalemate a stalemate, and bare kings a draw", () => {
    const stalemate = mainline('[FEN "k7/8/8/8/8/8/8/KQ6 b - -"] 1... -- 2. Qb6')
    const bare = mainline('[FEN "k7/8/8/8/8/8/8/K7 w - -"] 1. --')
    expect([outcomeOf(stalemate), outcomeOf(GameState.make({ position: GameState.position(bare) }))]).toEqual([
      { _tag: "Stalemate" },
      { _tag: "InsufficientMaterial" }
    ])
  })

  it("is none where the rules allow the pass, even in strict reading", () => {
    const variants = [house(Rule.allow("passing", () => [Move.pass]))]
    const game = record('[Variant "house"] 1. -- *', { variants, strict: true })
    expect(GameState.rules(Pgn.mainline(game)).id).toBe("house")
  })

  it("changes a record's rules when it is added, as no other move does", () => {
    const idWith = (move: Move.Move) =>
      GameState.rules(Pgn.mainline(success(Pgn.addVariation(record("1. e4"), [move], [0])))).id
    expect([idWith(Move.pass), idWith(Move.make("d2", "d4"))]).toEqual(["standard+pass", "standard"])
  })

  it.each(["null", "@@@@", "----", "–––", "--!?"])("may be spelt %s", (spelt) => {
    expect(movetext(record(`1. e4 ${spelt} 2. d4`))).toMatch(/^1\. e4 -- (\$5 )?2\. d4 \*$/)
  })
})
