// What a designer of rules would expect to work, and what a careless caller must not get away with.
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Hash from "effect/Hash"
import * as Option from "effect/Option"
import {
  Board,
  Classic,
  Color,
  Die,
  DrawPolicy,
  Fen,
  GameState,
  Move,
  Piece,
  Position,
  Rule,
  RuleSet,
  San,
  Square,
  SquareSet,
  Uci
} from "effect-tabletop"
import { checksLeft, chess960, crazyhouse, pockets, threeCheck } from "effect-tabletop/variants"
import { describe, expect, it } from "vitest"
import { fenOf, gameFrom, outcomeOf, play, sanMoves, violation } from "../support/chess.ts"
import { failure, success } from "../support/results.ts"

const withRules = (...rules: Array<Rule.Rule>) => RuleSet.makeUnsafe({ id: "house", base: Classic.rules, rules })
const EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"

describe("a rule that calls back into the library", () => {
  const canTake = (position) => Option.isSome(Position.enPassant(position))

  it.each([
    ["a veto", Rule.forbid("take", ({ before, captured }) => canTake(before) && Option.isNone(captured))],
    ["a preference", Rule.prefer("take", ({ before, captured }) => canTake(before) && Option.isSome(captured))],
    [
      "a veto that writes FENs",
      Rule.forbid("take", ({ before, after }) => Fen.format(before).includes("d6") && Fen.format(after).includes("p"))
    ]
  ])("can ask for en passant in %s", (_, rule) => {
    const game = gameFrom(EN_PASSANT, { rules: withRules(rule) })
    expect([sanMoves(game), fenOf(game)]).toEqual([["exd6"], EN_PASSANT])
  })

  it("gets one answer about en passant, even when it forbids just that", () => {
    const never = Rule.forbid("never", ({ before, captured }) => canTake(before) && Option.isSome(captured))
    const game = gameFrom(EN_PASSANT, { rules: withRules(never) })
    expect([sanMoves(game).includes("exd6"), canTake(GameState.position(game))]).toEqual([false, false])
  })

  it("can hash the position that it judges", () => {
    const rules = withRules(Rule.allow("hashes", (position) => (Hash.hash(position) === 0 ? [Move.pass] : [])))
    expect(sanMoves(gameFrom(EN_PASSANT, { rules }))).toContain("exd6")
  })

  it.each([
    Rule.forbid("veto", ({ before }) => Position.legalMoves(before).length === 0),
    Rule.prefer("preference", ({ after }) => Position.legalMoves(after).length === 0),
    Rule.allow("proposal", (position) => Position.legalMoves(position)),
    Rule.effect("effect", ({ before, move }) => void Position.move(before, move)),
    Rule.ending("ending", (position) => (Option.isSome(Position.outcome(position)) ? "draw" : undefined))
  ])("is named when the $name asks for what depends on itself, and does no lasting harm", (rule) => {
    expect(() => Position.legalMoves(Position.start(withRules(rule)))).toThrow(
      `The rule "${rule.name}" asks for what depends on itself`
    )
    const never = withRules(Rule.forbid("no captures", ({ captured }) => Option.isSome(captured)))
    expect(canTake(Fen.parseUnsafe(EN_PASSANT, { rules: never }))).toBe(false)
  })
})

describe("the classic tables of material", () => {
  const BISHOP = "k7/8/1K6/8/8/8/8/2B5 w - - 0 1"
  const BARE = "k7/8/1K6/8/8/8/8/8 w - - 0 1"
  const drawn = (...rules: Array<Rule.Rule>) =>
    [BISHOP, BARE].map((fen) => outcomeOf(gameFrom(fen, { rules: withRules(...rules) })) !== undefined)
  const stalemateWins = Rule.noMoves("stalemate wins", (position) => Color.opposite(Position.turn(position)))
  const frozenKing = Rule.forbid("black's king stays", ({ piece }) =>
    Option.contains(piece, Piece.make("black", "king"))
  )

  it("do not draw a game that other rules let a player win", () => {
    expect(outcomeOf(play(gameFrom(BISHOP, { rules: withRules(stalemateWins) }), "Bf4"))).toMatchObject({
      winner: "white"
    })
    expect(
      outcomeOf(play(gameFrom("k7/8/1K6/8/8/8/8/1B6 w - - 0 1", { rules: withRules(frozenKing) }), "Be4"))
    ).toEqual({ _tag: "Checkmate", winner: "white" })
    expect(drawn(Rule.allow("queens from nowhere", () => [Move.drop("queen", "c8")]))).toEqual([false, false])
    expect([drawn(stalemateWins), drawn(frozenKing)]).toEqual([
      [false, false],
      [false, true]
    ])
  })

  it.each([
    Rule.effect("an effect", () => undefined),
    Rule.check("a definition of check", (_board, _king, attackers) => attackers),
    Rule.ending("an ending", () => undefined)
  ])("draw nothing under $name, by which a bare king might win", (rule) => {
    expect(drawn(rule)).toEqual([false, false])
  })

  it("draw only bare kings where a king may be hemmed in more than they know", () => {
    const rules = RuleSet.makeUnsafe({ id: "house", base: Classic.rules, without: [Classic.knightMoves] })
    expect([BISHOP, BARE].map((fen) => outcomeOf(gameFrom(fen, { rules })) !== undefined)).toEqual([false, true])
    expect(drawn(Rule.fromHandle("anything", () => true))).toEqual([false, true])
  })

  it("stay where they are true, or the rule set says so", () => {
    expect([drawn(), drawn(Rule.prefer("any", () => true)), drawn(frozenKing, Classic.matingMaterial)]).toEqual(
      Array(3).fill([true, true])
    )
  })
})

describe("castling", () => {
  const anyTime = withRules(Rule.allow("castle without the right", () => [Move.castle("e1", "h1")]))

  it("that a rule proposes needs no right", () => {
    const game = gameFrom("4k3/8/8/8/8/8/8/4K2R w - - 0 1", { rules: anyTime })
    expect(fenOf(play(game, "O-O"))).toBe("4k3/8/8/8/8/8/8/5RK1 b - - 1 1")
    expect(violation(gameFrom("4k1r1/8/8/8/8/8/8/4K2R w - - 0 1", { rules: anyTime }), "e1", "g1").reason._tag).toBe(
      "KingInCheck"
    )
  })

  it.each(["4KB1R", "4K1NR", "4K3", "3K3R"])("that a rule proposes still needs its pieces and room: %s", (rank) => {
    expect(sanMoves(gameFrom(`4k3/8/8/8/8/8/8/${rank} w - - 0 1`, { rules: anyTime }))).not.toContain("O-O")
  })

  it.each([
    ["the king stays put", "6KR", Move.castle("g1", "h1")],
    ["the rook stays put", "4KR2", Move.castle("e1", "f1")],
    ["they change places", "5KR1", Move.castle("f1", "g1")]
  ])("that a rule proposes has room when %s", (_, rank, castling) => {
    const rules = withRules(Rule.allow("castle", () => [castling]))
    expect(fenOf(play(gameFrom(`k7/8/8/8/8/8/8/${rank} w - -`, { rules }), "O-O"))).toBe(
      "k7/8/8/8/8/8/8/5RK1 b - - 1 1"
    )
  })

  it.each([
    ["4K2R/8", Move.castle("e2", "h2")],
    ["4K3/7R", Move.castle("e2", "h1")],
    ["7R/4K3", Move.castle("e1", "h2")]
  ])("that a rule proposes stays on the back rank: %s", (ranks, castling) => {
    const rules = withRules(Rule.allow("castle", () => [castling]))
    expect(sanMoves(gameFrom(`k7/8/8/8/8/8/${ranks} w - -`, { rules }))).not.toContain("O-O")
  })

  it("is not taken for proposed just because some rule proposes another move", () => {
    const rules = withRules(Rule.allow("pass", () => [Move.pass]))
    const game = gameFrom("4kr2/8/8/8/8/8/8/4K2R w K -", { rules })
    expect(violation(game, "e1", "g1").reason._tag).toBe("CastlingThroughCheck")
  })

  it.each([
    ["4k3/8/8/8/8/8/8/1RK5 w Q - 0 1", "O-O-O"],
    ["4k3/8/8/8/8/8/8/5KR1 w K - 0 1", "O-O"],
    ["4k3/8/8/8/8/8/8/RK6 w Q - 0 1", "O-O-O"],
    ["k7/8/8/8/8/8/8/3KR3 w K - 0 1", "d1g1"]
  ])("is not written as a king's capture of its own rook in %s", (fen, written) => {
    const rules = RuleSet.makeUnsafe({ id: "selfCapture", base: chess960, without: [Classic.ownPieceRule] })
    const position = Fen.parseUnsafe(fen, { rules })
    const moves = Position.legalMoves(position)
    expect(Uci.format(position, moves.find(({ _tag }) => _tag === "Castle")!)).toBe(written)
    expect(moves.map((move) => success(Uci.parse(position, Uci.format(position, move))))).toEqual(moves)
  })
})

describe("a verdict", () => {
  it("draws a resignation against a bare king under FIDE's rules alone", () => {
    const resigned = (draws, color) =>
      outcomeOf(success(GameState.resign(gameFrom("4k3/8/8/8/8/8/8/Q3K3 w - -", { draws }), color)))
    expect(resigned(DrawPolicy.fide, "white")).toEqual({ _tag: "Custom", name: "the opponent could not have won" })
    expect(resigned(DrawPolicy.fide, "black")).toEqual({ _tag: "Resignation", winner: "white" })
    for (const draws of [DrawPolicy.chessCom, DrawPolicy.lichess, DrawPolicy.manual]) {
      expect(resigned(draws, "white")).toEqual({ _tag: "Resignation", winner: "black" })
    }
  })

  it("counts repetitions under dice as without them, whatever is rolled", () => {
    const rules = withRules(Rule.chance("a die", [Die.d6]))
    const moves = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ")
    const after = (plies: number, draws) =>
      moves
        .slice(0, plies)
        .reduce(
          (game, san, ply) => play(success(GameState.applyRoll(game, [1 + (ply % 6)])), san),
          GameState.make({ rules, draws })
        )
    expect([outcomeOf(after(7, DrawPolicy.chessCom)), outcomeOf(after(8, DrawPolicy.chessCom))]).toEqual([
      undefined,
      { _tag: "Repetition" }
    ])
    expect(GameState.claimableDraw(success(GameState.applyRoll(after(8, DrawPolicy.fide), [6])))).toEqual(
      Option.some({ _tag: "Repetition" })
    )
  })

  it("finds a repetition that is the five hundredth", () => {
    const draws = { ...DrawPolicy.manual, automatic: { repetitions: 500 } }
    const almost = play(GameState.make({ rules: crazyhouse, draws }), `${"Nf3 Nf6 Ng1 Ng8 ".repeat(498)} Nf3 Nf6 Ng1`)
    expect([outcomeOf(almost), outcomeOf(play(almost, "Ng8"))]).toEqual([undefined, { _tag: "Repetition" }])
  })

  it("takes a pawn's drop for a pawn's move", () => {
    const game = gameFrom("4k3/8/8/8/8/8/8/4K3[PN] w - - 9 20", { rules: crazyhouse })
    expect(["@e4", "N@e4"].map((drop) => Position.halfmoves(GameState.position(play(game, drop))))).toEqual([0, 10])
  })
})

it("a violation fails an effect as any error does", () => {
  const refused = violation(GameState.initial, "e2", "e5")
  const program = Effect.gen(function* () {
    return yield* refused
  })
  expect(Effect.runSync(Effect.catchTag(program, "RuleViolation", ({ reason }) => Effect.succeed(reason._tag)))).toBe(
    "Unreachable"
  )
})

describe("what values share", () => {
  const taken = GameState.position(play(GameState.make({ rules: crazyhouse }), "e4 d5 exd5"))
  const resigned = success(GameState.resign(GameState.initial, "white"))

  it.each(
    Object.entries({
      "the first pockets": Position.get(Position.start(crazyhouse), pockets).white,
      "later pockets": Position.get(taken, pockets).white,
      "pockets from a FEN": Position.get(Fen.parseUnsafe(String(taken), { rules: crazyhouse }), pockets).black,
      "the checks left": Position.get(Position.start(threeCheck), checksLeft),
      "the colours": Color.all,
      "the roles": Piece.roles,
      "a piece on a board": Board.get(Board.initial, "e1"),
      "a rule": Classic.castling,
      "a rule set": Classic.rules,
      "an entry": GameState.history(resigned)[0],
      "a declared outcome": outcomeOf(resigned)
    })
  )("cannot be changed: %s", (_, value) => {
    expect([typeof value, Object.isFrozen(value)]).toEqual(["object", true])
  })

  it("can be one of Effect's collections, which change inside when they are read", () => {
    const moves = Rule.track("moves", {
      initial: Chunk.empty<string>(),
      update: (tags, { move }) => Chunk.append(tags, move._tag),
      fen: { pattern: /$^/, read: () => Chunk.empty(), write: (_, fen) => fen }
    })
    const position = GameState.position(play(GameState.make({ rules: withRules(moves) }), "e4 e5"))
    expect(Chunk.toReadonlyArray(Position.get(position, moves))).toEqual(["Normal", "Normal"])
  })

  it("is not a policy that its owner goes on changing", () => {
    const draws = { ...DrawPolicy.chessCom, automatic: { quietMoves: 50 } }
    const game = GameState.make({ draws })
    draws.automatic.quietMoves = 0
    expect(outcomeOf(game)).toBeUndefined()
  })
})

describe("an argument that its type forbids", () => {
  const wrong = (value: unknown) => value as never

  it("is refused by a game, which names it", () => {
    for (const end of [GameState.resign, GameState.timeout]) {
      expect(failure(end(GameState.initial, wrong("White"))).message).toContain(
        'a color is "white" or "black", not "White"'
      )
    }
    expect(failure(GameState.apply(GameState.initial, wrong(undefined))).reason._tag).toBe("NotAMove")
    expect(failure(GameState.move(GameState.initial, Move.castle(wrong("E1"), "h1"))).reason._tag).toBe("NotAMove")
  })

  it.each([undefined, null, 4, {}])("is refused by every parser: %j", (text) => {
    const refusals = [
      Fen.parse(wrong(text)),
      Board.parse(wrong(text)),
      Square.parse(wrong(text)),
      San.parse(Position.initial, wrong(text)),
      Uci.parse(Position.initial, wrong(text)),
      San.play(GameState.initial, wrong(text))
    ]
    expect(refusals.map((result) => failure<{ _tag: string }>(result)._tag)).toEqual([
      "FenError",
      "InvalidBoard",
      "InvalidSquare",
      "MoveTextError",
      "MoveTextError",
      "MoveTextError"
    ])
    expect(RuleSet.find([Classic.rules], wrong(text))).toEqual(Option.none())
  })

  it("is called no text by the parser of FEN", () => {
    expect(failure(Fen.parse(wrong(4))).message).toBe("A FEN is text, not 4")
  })

  it("is a defect that names it, where nothing can be refused", () => {
    expect(() => Color.opposite(wrong("White"))).toThrow('The color must be "white" or "black", not "White"')
    expect(() => Piece.make("white", wrong("Queen"))).toThrow(
      'The role must be one of pawn, knight, bishop, rook, queen, king, not "Queen"'
    )
    expect(() => Board.movePiece(Board.initial, wrong("E2"), "e4")).toThrow(
      'The square must be one from a1 to h8, not "E2"'
    )
    expect([SquareSet.has(SquareSet.dark, wrong("i1")), SquareSet.add(SquareSet.empty, wrong("a9"))]).toEqual([
      false,
      SquareSet.empty
    ])
  })

  it("is quoted short, with nothing that steers a terminal or turns the text round", () => {
    const text = `\u202e\u001b[2J\u200f${"x".repeat(5000)}`
    const messages = [
      Square.parse(text),
      Board.parse(text),
      Fen.parse(`8/8/8/8/8/8/8/8 ${text} - -`),
      San.parse(Position.initial, text),
      GameState.move(GameState.initial, Move.custom(text))
    ].map((result) => failure<{ message: string }>(result).message)
    for (const message of messages) expect(message).toMatch(/^[ -~…]{10,150}$/)
  })
})
