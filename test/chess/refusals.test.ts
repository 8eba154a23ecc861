import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import { Classic, GameState, Move, RuleViolation } from "effect-tabletop/chess"
import { describe, expect, it } from "vitest"
import { diagram, gameFrom, play, refusal, violation } from "../support/chess.ts"
import { failure, throughJson } from "../support/results.ts"

const start = GameState.initial
const promoting = gameFrom("k7/4P3/8/8/8/8/8/4K3 w - -")
const choices = ["queen", "rook", "bishop", "knight"]

const refusals = [
  [
    () => violation(start, "e2", "e2"),
    "position rule",
    { _tag: "SameSquare", square: "e2" },
    "A move must leave its square, and this one stays on e2"
  ],
  [
    () => violation(start, "e4", "e5"),
    "position rule",
    { _tag: "EmptyOrigin", square: "e4" },
    "There is no piece on e4"
  ],
  [
    () => violation(start, "e7", "e5"),
    "players take turns",
    { _tag: "WrongTurn", square: "e7", turn: "white" },
    "It is white's turn, and the piece on e7 is not white"
  ],
  [
    () => violation(start, "a1", "a2"),
    "no capture of one's own piece",
    { _tag: "OwnPiece", square: "a2" },
    "Your own piece is on a2"
  ],
  [
    () => violation(start, "g1", "g3"),
    "knight moves",
    { _tag: "Unreachable", role: "knight", from: "g1", to: "g3" },
    "The knight on g1 cannot move to g3"
  ],
  [
    () => violation(start, "f1", "c4"),
    "bishop moves",
    { _tag: "Blocked", from: "f1", to: "c4", by: "e2" },
    "The way from f1 to c4 is blocked on e2"
  ],
  [
    () => violation(gameFrom("4r1k1/8/8/8/1b6/8/7P/4K3 w - -"), "h2", "h3"),
    "king safety",
    { _tag: "KingInCheck", by: ["b4", "e8"] },
    "Your king would be in check from b4 and e8"
  ],
  [
    () => violation(gameFrom("6k1/8/8/8/8/8/8/4K2R w - -"), "e1", "g1"),
    "castling",
    { _tag: "NoCastlingRight", rook: "h1" },
    "You have no right to castle with a rook on h1"
  ],
  [
    () => violation(gameFrom("6k1/8/8/8/8/8/8/RN2K3 w Q -"), "e1", "c1"),
    "castling",
    { _tag: "CastlingBlocked", by: "b1" },
    "Castling is blocked by the piece on b1"
  ],
  [
    () => violation(gameFrom("4r1k1/8/8/8/8/8/8/4K2R w K -"), "e1", "g1"),
    "castling",
    { _tag: "CastlingOutOfCheck", square: "e1", by: ["e8"] },
    "You cannot castle while in check from e8"
  ],
  [
    () => violation(gameFrom("5rk1/8/8/8/8/8/8/4K2R w K -"), "e1", "h1"),
    "castling",
    { _tag: "CastlingThroughCheck", square: "f1", by: ["f8"] },
    "Your king would cross f1, which is attacked from f8"
  ],
  [
    () => violation(gameFrom("r3k3/8/8/8/8/8/8/2R1K3 b q -"), "e8", "c8"),
    "castling",
    { _tag: "CastlingIntoCheck", square: "c8", by: ["c1"] },
    "Your king would land on c8, which is attacked from c1"
  ],
  [
    () => violation(promoting, "e7", "e8"),
    "promotion",
    { _tag: "PromotionRequired", square: "e8", choices },
    "A pawn that reaches e8 must become a queen, rook, bishop or knight"
  ],
  [
    () => violation(promoting, "e7", "e8", "king"),
    "promotion",
    { _tag: "InvalidPromotion", square: "e8", promotion: "king", choices },
    "A pawn can become a queen, rook, bishop or knight, not a king"
  ],
  [
    () => violation(start, "e2", "e4", "queen"),
    "promotion",
    { _tag: "InvalidPromotion", square: "e4", promotion: "queen", choices: [] },
    "This move to e4 is not a promotion"
  ],
  [
    () => violation(play(start, "f3 e5 g4 Qh4"), "a2", "a3"),
    "game over",
    { _tag: "GameOver", outcome: { _tag: "Checkmate", winner: "black" } },
    "The game is over: black wins by checkmate"
  ],
  [
    () => failure(GameState.move(start, Move.pass)),
    "moves must be proposed",
    { _tag: "NotAllowed", move: Move.pass },
    "No rule allows passing here"
  ],
  [
    () => failure(GameState.move(start, Move.drop("pawn", "e4"))),
    "moves must be proposed",
    { _tag: "NotAllowed", move: Move.drop("pawn", "e4") },
    "No rule allows dropping a pawn on e4 here"
  ],
  [
    () => failure(GameState.move(start, Move.custom("flip"))),
    "moves must be proposed",
    { _tag: "NotAllowed", move: Move.custom("flip") },
    'No rule allows "flip" here'
  ],
  [() => failure(GameState.move(start, null as any)), "well-formed moves", { _tag: "NotAMove" }, "That is not a move"],
  [() => failure(GameState.claimDraw(start)), "draw claims", { _tag: "NoDrawToClaim" }, "There is no draw to claim"],
  [
    () => failure(GameState.applyRoll(start, [1, 2])),
    "no dice",
    { _tag: "RollNotDue" },
    "There are no dice to roll now"
  ]
] as const

describe("a refusal", () => {
  it.each(refusals.map(([refuse, rule, reason, message]) => ({ refuse, rule, reason, message })))(
    "says: $message",
    ({ refuse, ...expected }) => {
      const refused = refuse()
      expect(refused.toJSON()).toEqual({ _tag: "RuleViolation", ...expected })
      expect(Equal.equals(throughJson(RuleViolation.Schema, refused), refused)).toBe(true)
    }
  )

  it("refuses to move a pinned knight off its file", () => {
    const game = diagram(`
      . . . . r . k .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . N . . .
      . . . . K . . .`)
    expect(refusal(game, "e2", "g3")).toEqual({ _tag: "KingInCheck", by: ["e8"] })
  })

  it("puts the same square before the empty one, as the position rule does", () => {
    expect(violation(start, "e4", "e4")).toMatchObject({
      rule: Classic.positionRule.name,
      reason: { _tag: "SameSquare" }
    })
  })

  it.each([
    ["4r2k/8/8/8/1b6/8/7P/4K2R", "You cannot castle while in check from b4 and e8"],
    ["5r1k/8/8/8/2b5/8/7P/4K2R", "Your king would cross f1, which is attacked from c4 and f8"],
    ["6rk/8/8/2b5/8/8/7P/4K2R", "Your king would land on g1, which is attacked from c5 and g8"]
  ])("names every piece that stops castling in %s", (placement, message) => {
    expect(violation(gameFrom(`${placement} w K -`), "e1", "g1").message).toBe(message)
  })

  it("takes no move of another piece from the king's square for castling", () => {
    expect(refusal(gameFrom("k7/8/8/8/8/8/K7/4N2R w - -"), "e1", "g1")._tag).toBe("Unreachable")
  })

  it("names the nearest blocker, from either end", () => {
    expect(refusal(start, "a1", "a8")).toMatchObject({ by: "a2" })
    expect(refusal(play(start, "e4"), "a8", "a1")).toMatchObject({ by: "a7" })
    expect(refusal(play(start, "e4"), "a8", "a7")).toMatchObject({ _tag: "OwnPiece" })
  })

  it("calls a pawn blocked straight ahead, and out of reach aslant or backwards", () => {
    const game = gameFrom("k7/8/8/4p3/2n1P3/1n6/1PP5/K7 w - -")
    expect([refusal(game, "e4", "e5"), refusal(game, "b2", "b4"), refusal(game, "c2", "c4")]).toMatchObject([
      { _tag: "Blocked", by: "e5" },
      { _tag: "Blocked", by: "b3" },
      { _tag: "Blocked", by: "c4" }
    ])
    for (const to of ["d5", "e3", "e6"] as const) expect(refusal(game, "e4", to)._tag).toBe("Unreachable")
  })

  it("tells a pinned pawn of its pin before asking what it becomes", () => {
    expect(refusal(gameFrom("8/K3P2r/8/8/8/8/8/7k w - -"), "e7", "e8")).toEqual({ _tag: "KingInCheck", by: ["h7"] })
  })

  it("takes a king's move for castling only where castling would take it, or onto a far rook", () => {
    const game = gameFrom("6k1/8/8/8/8/8/8/R2RK1nR w - -")
    expect((["a1", "b1", "d1", "g3"] as const).map((to) => refusal(game, "e1", to)._tag)).toEqual([
      "NoCastlingRight",
      "Unreachable",
      "OwnPiece",
      "Unreachable"
    ])
    expect(refusal(gameFrom("6k1/8/8/8/8/8/4K3/7R w - -"), "e2", "g1")._tag).toBe("Unreachable")
    expect(refusal(gameFrom("k5r1/8/8/8/8/8/8/5K1R w - -"), "f1", "g1")._tag).toBe("KingInCheck")
    expect(refusal(gameFrom("6k1/8/8/8/8/8/8/4K2R w K -"), "e1", "g1", "queen")._tag).toBe("Unreachable")
  })

  it.each([Move.castle("d1", "h1"), Move.castle("e1", "h8"), Move.castle("e8", "h1"), Move.castle("e1", "a1")])(
    "finds no right for %j",
    (move) => {
      expect(failure(GameState.move(gameFrom("4k2r/8/8/8/8/8/8/R3K2R w Kk -"), move)).reason._tag).toBe(
        "NoCastlingRight"
      )
    }
  )

  it.each([
    { _tag: "Normal", from: "e2", to: "e9" },
    { _tag: "Normal", from: "e22", to: "e4" },
    { _tag: "Normal", from: "e2", to: "e4", promotion: "duke" },
    { _tag: "Castle", from: "e1", to: "g1" },
    { _tag: "Castle", from: "e1", to: "f1", rook: "h1" },
    { _tag: "Drop", role: "duke", to: "e4" },
    { _tag: "Custom", name: 7 },
    { _tag: "Roll", dice: [1, 1] }
  ])("calls %j no move at all", (move) => {
    expect(failure(GameState.move(start, move as any)).reason._tag).toBe("NotAMove")
  })

  it("is a plain value that Effect can catch by tag", () => {
    const refused = violation(start, "e4", "e5")
    expect([refused instanceof Error, String(refused)]).toEqual([false, "RuleViolation: There is no piece on e4"])
    const caught = Effect.catchReason(Effect.fail(refused), "RuleViolation", "EmptyOrigin", ({ square }) =>
      Effect.succeed(square)
    )
    expect(Effect.runSync(caught)).toBe("e4")
  })
})
