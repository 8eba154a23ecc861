import { Board, Fen, GameState, Position, Square } from "effect-tabletop/chess"
import { Arbitraries } from "effect-tabletop/laws"
import { torpedo } from "effect-tabletop/variants"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { fenOf, gameFrom, outcomeOf, play, sanMoves } from "../support/chess.ts"

const from = (fen: string) => gameFrom(fen, { rules: torpedo })

describe("Torpedo", () => {
  it("has a perft of 209,719 at depth 4", () => {
    expect(Position.perft(Position.start(torpedo), 4)).toBe(209_719)
  })

  it("steps twice from any rank and onto the last, but over nothing", () => {
    const pawnMoves = sanMoves(from("7k/8/P7/2n5/4n3/1PP1P3/8/K7 w - -")).filter((san) => san[0] !== "K")
    expect(pawnMoves.sort()).toEqual(["a7", "a8=B", "a8=N", "a8=Q+", "a8=R+", "b4", "b5", "c4"])
  })

  it("takes en passant on any rank, also from a FEN", () => {
    const passed = play(from("4k3/8/8/1p6/8/2P5/8/4K3 w - -"), "c5")
    expect(fenOf(passed)).toBe("4k3/8/8/1pP5/8/8/8/4K3 b - c4 0 1")
    expect(fenOf(play(from(fenOf(passed)), "bxc4"))).toBe("4k3/8/8/8/2p5/8/8/4K3 w - - 0 2")
  })

  it("leaves a square to take on only after a pawn's double step", () => {
    const game = from("4k3/8/8/8/8/8/P7/4K2R w K -")
    const passed = (san: string) =>
      Fen.format(GameState.position(play(game, san)), { enPassant: "always" }).split(" ")[3]
    expect(["a4", "a3", "Rh3", "O-O"].map(passed)).toEqual(["a3", "-", "-", "-"])
  })

  it("is drawn by material as classic chess is", () => {
    const outcomes = ["KB6", "KNN5", "KR6"].map((rank) => outcomeOf(from(`7k/8/8/8/8/8/8/${rank} w - -`))?._tag)
    expect(outcomes).toEqual(["InsufficientMaterial", "InsufficientMaterial", undefined])
  })

  it("has only the classic moves, and double steps", () => {
    let torpedoes = 0
    const onlyAddsDoubleSteps = (position: Position.Position) => {
      const fen = `${Board.format(Position.board(position))} ${Position.turn(position)[0]} - -`
      const classic = Position.legalMoves(Fen.parseUnsafe(fen))
      const moves = Position.legalMoves(Fen.parseUnsafe(fen, { rules: torpedo }))
      expect(moves).toEqual(expect.arrayContaining([...classic]))
      for (const { from, to } of moves.filter((move) => !classic.includes(move)) as Array<any>) {
        expect([from[0], Math.abs(Square.rank(to) - Square.rank(from))]).toEqual([to[0], 2])
        torpedoes++
      }
    }
    fc.assert(fc.property(Arbitraries.positions({ rules: torpedo, maxPlies: 40 }), onlyAddsDoubleSteps), {
      numRuns: 20
    })
    expect(torpedoes).toBeGreaterThan(5)
  })
})
