import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Stream from "effect/Stream"
import { GameState, Pgn } from "effect-tabletop/chess"
import { all } from "effect-tabletop/variants"
import { expect } from "vitest"
import { play } from "./chess.ts"
import { success } from "./results.ts"

/** The lines of a record's movetext. */
export const linesOf = (game: Pgn.PgnGame) => Pgn.format(game).split("\n\n")[1]!.split("\n")

export const movetext = (game: Pgn.PgnGame) => linesOf(game).join(" ")

/** What the only game of a text is read as. */
export const one = (text: string, options = {}) => {
  const games = Pgn.parse(text, { variants: all, ...options })
  expect(games.length).toBe(1)
  return games[0]!
}

export const record = (text: string, options = {}) => success(one(text, options))

/** A game's movetext, or the place of its error. */
export const inOutline = Result.match({
  onSuccess: movetext,
  onFailure: ({ line, column }) => `error ${line}:${column}`
})

export const outline = (text: string, options = {}) => Pgn.parse(text, options).map(inOutline)

export const streamed = (chunks: Array<string | Uint8Array>, options = {}) =>
  Effect.runSync(Stream.runCollect(Stream.fromArray(chunks).pipe(Pgn.stream(options))))

export const messagesOf = (game: Pgn.PgnGame) => game.warnings.map(({ message }) => message)

export const movesOf = (san: string) => GameState.pastMoves(play(GameState.initial, san))
