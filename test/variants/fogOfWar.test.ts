import * as Option from "effect/Option"
import { Board, Color, Fen, GameState, Piece, Position, Square, SquareSet } from "effect-tabletop/chess"
import { Arbitraries } from "effect-tabletop/laws"
import { fogOfWar, fogView } from "effect-tabletop/variants"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { diagram, gameFrom, outcomeOf, play, sanMoves } from "../support/chess.ts"

const from = (fen: string) => gameFrom(fen, { rules: fogOfWar })

/** A player's view as a diagram, with `?` for fog. */
const seenBy = (game: GameState.GameState, color: Color.Color) => {
  const { board, visible } = fogView(GameState.position(game), color)
  const letters = Board.format(board)
    .replace(/\d/g, (gap) => ".".repeat(Number(gap)))
    .replaceAll("/", "")
  const shown = letters.replace(/./g, (letter, at) => (SquareSet.has(visible, Square.all[at ^ 56]) ? letter : "?"))
  return shown.match(/.{8}/g)
}

describe("Fog of War", () => {
  it("has no check, also for castling", () => {
    const game = from("4r1k1/8/8/8/8/8/5r2/4K2R w K -")
    expect([Position.isCheck(GameState.position(game)), sanMoves(game)]).toEqual([
      false,
      expect.arrayContaining(["O-O", "Ke2", "Rh8"])
    ])
  })

  it("is won by taking the king, even with the other king", () => {
    expect(outcomeOf(play(from("k7/8/1K6/8/8/8/8/8 b - -"), "Kb7 Kxb7"))).toEqual({
      _tag: "Custom",
      name: "king taken",
      winner: "white"
    })
  })
})

describe("fogView", () => {
  const game = diagram(
    `
    . . . . k . . .
    . . . . . . . r
    . . . . . . . .
    . . . . . . . n
    . . . . . . . .
    p b . . . . . .
    P . . P . . . .
    K . . . . . . R`,
    "w - -",
    { rules: fogOfWar }
  )

  it("shows where a player can move, and so not the piece that blocks a pawn", () => {
    expect(seenBy(game, "white")).toEqual([
      "????????",
      "????????",
      "????????",
      "???????n",
      "???.???.",
      "?b?.???.",
      "P.?P???.",
      "K......R"
    ])
  })

  it("shows a pawn that can be taken en passant, for that turn alone", () => {
    const passed = play(from("k7/3p4/8/4P3/8/8/8/K7 b - -"), "d5")
    expect(seenBy(passed, "white")!.slice(2, 4)).toEqual(["???..???", "???pP???"])
    expect(seenBy(passed, "black")!.slice(2, 4)).toEqual(["????????", "???p????"])
    expect(seenBy(play(passed, "Kb1"), "white")!.slice(2, 4)).toEqual(["????.???", "????P???"])
  })

  it("works data-last, and names a wrong colour", () => {
    const position = GameState.position(game)
    expect(fogView("black")(position)).toEqual(fogView(position, "black"))
    expect(() => fogView(position, "White" as never)).toThrow('The color must be "white" or "black", not "White"')
  })

  const positions = Arbitraries.positions({ rules: fogOfWar }).filter((position) =>
    Option.isNone(Position.outcome(position))
  )

  it("shows the mover exactly their pieces, their moves' targets and a pawn to take en passant", () => {
    fc.assert(
      fc.property(positions, (position) => {
        const color = Position.turn(position)
        const passing = Option.toArray(Position.enPassant(position)).map(
          (square) => square[0] + (color === "white" ? 5 : 4)
        )
        const targets = Position.legalMoves(position).map((move: any) => move.to)
        const own = Board.squares(Position.board(position), { color })
        expect(fogView(position, color).visible).toEqual(SquareSet.make(...own, ...targets, ...passing))
      }),
      { numRuns: 30 }
    )
  })

  it("stays the same however the hidden pieces are changed", () => {
    const roles = fc.constantFrom("knight", "bishop", "rook", "queen")
    const strangers = fc.array(fc.option(roles, { freq: 2 }), { minLength: 64, maxLength: 64 })
    let changed = 0
    fc.assert(
      fc.property(positions, fc.constantFrom(...Color.all), strangers, (position, color, others) => {
        const [board, view] = [Position.board(position), fogView(position, color)]
        const pawns = Board.squares(board, { color, role: "pawn" })
        // A player can tell whether the squares in front of a pawn are empty, though not what stands there.
        const isFelt = (square) =>
          [...pawns].some((pawn) => {
            const ahead = (Square.rank(square) - Square.rank(pawn)) * (color === "white" ? 1 : -1)
            return ahead === 1 ? SquareSet.has(SquareSet.around(pawn), square) : ahead === 2 && square[0] === pawn[0]
          })
        const pieces = Square.all.flatMap((square, at) => {
          const piece = Option.getOrUndefined(Board.get(board, square))
          if (SquareSet.has(view.visible, square) || piece?.role === "king") return piece ? [[square, piece]] : []
          const role = isFelt(square) ? piece && (others[at] ?? "queen") : others[at]
          return role ? [[square, Piece.make(Color.opposite(color), role)]] : []
        })
        const [, turn, , passed] = Fen.format(position).split(" ")
        const placement = Board.format(Board.fromPieces(pieces as never))
        if (placement !== Board.format(board)) changed++
        const other = Fen.parseUnsafe(`${placement} ${turn} - ${passed}`, { rules: fogOfWar })
        expect(fogView(other, color)).toEqual(view)
      }),
      { numRuns: 50 }
    )
    expect(changed).toBeGreaterThan(45)
  })
})
