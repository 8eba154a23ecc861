import * as Equal from "effect/Equal"
import * as Schema from "effect/Schema"
import { Board, Fen, GameState, Move, Pgn, Position, RuleSet, San, SquareSet, Stored } from "effect-tabletop/chess"
import { Arbitraries } from "effect-tabletop/laws"
import { all, chess960, crazyhouse, diceChess, duck, duckSquare } from "effect-tabletop/variants"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { diagram, fenOf, gameFrom, outcomeOf, sanMoves, violation } from "../support/chess.ts"
import { failure, success } from "../support/results.ts"

const DUCK_RULE = "pieces go round the duck, and wait for its move"
const start = GameState.make({ rules: duck })
const from = (fen: string) => gameFrom(fen, { rules: duck })
const play = (game: GameState.GameState, turns: string) =>
  turns.split(" ").reduce((state, turn) => success(San.play(state, turn)), game)

describe("Duck", () => {
  it("has 379,440 lines of two whole turns", () => {
    expect([2, 4].map((moves) => Position.perft(Position.start(duck), moves))).toEqual([640, 379_440])
  })

  it("keeps the turn until the duck has gone to another empty square", () => {
    const due = play(start, "e4,e6 a6")
    expect([GameState.turn(due), violation(due, "a6", "a5").rule]).toEqual(["black", DUCK_RULE])
    expect(["a7", "e6", "e4"].map((square) => sanMoves(due).includes(square))).toEqual([true, false, false])
    expect(failure(GameState.move(start, Move.custom("e6"))).reason._tag).toBe("NotAllowed")
  })

  it("lets nothing land on the duck or slide through it, though a knight leaps it", () => {
    const game = diagram(
      `
      . . . . k . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      R . * . . . . .
      . . P . . . . .
      . . N . K . . .`,
      "w - -",
      { rules: duck }
    )
    const blocked = [violation(game, "a3", "c3"), violation(game, "a3", "d3"), violation(game, "c2", "c4")]
    expect(new Set(blocked.map(({ rule }) => rule))).toEqual(new Set([DUCK_RULE]))
    expect(sanMoves(game)).toEqual(expect.arrayContaining(["Rb3", "Nb3", "Nd3"]))
  })

  it("castles out of and through attack, but not across the duck", () => {
    const castles = (rank: string) => sanMoves(from(`k3rr2/8/8/8/8/8/8/${rank} w KQ -`)).filter((san) => san[0] === "O")
    expect(["R3K2R", "R*2K2R", "R3K*1R"].map((rank) => castles(rank).sort())).toEqual([
      ["O-O", "O-O-O"],
      ["O-O"],
      ["O-O-O"]
    ])
    const shuffled = RuleSet.makeUnsafe({ id: "duck960", base: [duck, chess960] })
    expect(sanMoves(gameFrom("k7/8/8/8/8/8/8/5*KR w K -", { rules: shuffled }))).not.toContain("O-O")
  })

  it("takes en passant after the duck's move, unless the duck is in the way", () => {
    const game = from("k7/3p4/8/4P3/8/8/8/K7 b - -")
    expect(["d5,h1", "d5,d6"].map((turn) => sanMoves(play(game, turn)).includes("exd6"))).toEqual([true, false])
  })

  it("is won at once by taking the king, and by having no move", () => {
    expect(outcomeOf(play(from("k7/8/8/8/7*/8/8/R3K3 w - -"), "Rxa8"))).toMatchObject({
      name: "king taken",
      winner: "white"
    })
    expect(outcomeOf(from("k7/8/8/8/8/p1p5/PpP5/KB6 w - -"))).toBeUndefined()
    expect(outcomeOf(from("k7/8/8/8/8/p1p5/P*P5/KB6 w - -"))).toMatchObject({ name: "no move left", winner: "white" })
  })

  it("counts turns, and not the duck's moves, towards fifty moves", () => {
    const game = from("k7/8/8/8/7*/8/8/R3K3 w - - 98 70")
    expect(fenOf(play(game, "Rb1,h5"))).toBe("k7/8/8/7*/8/8/8/1R2K3 b - - 99 70")
    expect(["Rb1,h5 Ka7", "Rb1,h5 Ka7,h6"].map((turns) => outcomeOf(play(game, turns))?._tag)).toEqual([
      undefined,
      "NoProgress"
    ])
  })

  it("writes the middle of a turn in a FEN, and refuses two ducks", () => {
    const due = play(start, "e4")
    expect(fenOf(due)).toBe("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e3 0 1 duck")
    expect(Equal.equals(GameState.position(from(fenOf(due))), GameState.position(due))).toBe(true)
    expect(failure(Fen.parse("k7/8/**6/8/8/8/8/K7 w - -", { rules: duck })).message).toBe("There is more than one duck")
  })

  it("comes back from PGN and from storage, also in the middle of a turn", () => {
    const game = play(start, "e4,e6 d5,e5 exd5")
    const text = Pgn.format(Pgn.fromGame(game))
    expect(text).toContain('[Variant "Duck"]\n\n1. e4,e6 d5,e5 2. exd5 *')
    const stored = Stored.game({ variants: all })
    const read = Pgn.mainline(success(Pgn.parse(text, { variants: all })[0]))
    const restored = Schema.decodeSync(stored)(Schema.encodeSync(stored)(game))
    expect([read, restored].map(GameState.history)).toEqual([GameState.history(game), GameState.history(game)])
  })

  it("combines with Dice Chess, where one roll lasts the turn", () => {
    const game = GameState.make({ rules: RuleSet.makeUnsafe({ id: "diceDuck", base: [duck, diceChess] }) })
    expect(Position.awaitsRoll(GameState.position(play(success(GameState.applyRoll(game, [1, 2])), "e4,e6")))).toBe(
      true
    )
  })

  it("stays where it is when a player has to pass", () => {
    const game = GameState.make({ rules: RuleSet.makeUnsafe({ id: "diceDuck", base: [duck, diceChess] }) })
    expect(GameState.turn(play(success(GameState.applyRoll(game, [3, 4])), "--"))).toBe("black")
  })

  it("combines with Crazyhouse, where a piece is dropped anywhere but on the duck", () => {
    const rules = RuleSet.makeUnsafe({ id: "duckHouse", base: [duck, crazyhouse] })
    const drops = sanMoves(gameFrom("k7/8/8/8/4*3/8/8/K7[N] w - -", { rules })).filter((san) => san.includes("@"))
    expect([drops.length, drops.includes("N@e4")]).toEqual([61, false])
  })

  it("never has a piece on the duck", () => {
    let withDuck = 0
    const isClear = (position: Position.Position) => {
      withDuck += SquareSet.size(Position.get(position, duckSquare))
      return Position.legalMoves(position).every((move) => {
        const after = success(Position.move(position, move))
        return !SquareSet.overlaps(Position.get(after, duckSquare), Board.occupied(Position.board(after)))
      })
    }
    fc.assert(fc.property(Arbitraries.positions({ rules: duck, maxPlies: 40 }), isClear), { numRuns: 20 })
    expect(withDuck).toBeGreaterThan(10)
  })
})
