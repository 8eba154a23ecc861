import { PgnError } from "../../errors.ts"
import type { PgnGame } from "./record.ts"

export type Fault = Pick<PgnError, "line" | "column" | "detail" | "reason">

/** A `PgnError` that is untraced, as in untraced.ts, and spells its message only when that is read. */
class FoundError {
  static {
    Object.setPrototypeOf(FoundError.prototype, PgnError.prototype)
    FoundError.prototype.constructor = PgnError
  }

  readonly game: number
  readonly line: number
  readonly column: number
  readonly detail: string
  readonly reason: PgnError["reason"]
  readonly partial: PgnGame
  readonly _tag: "PgnError"

  constructor(game: number, { line, column, detail, reason }: Fault, partial: PgnGame) {
    this.game = game
    this.line = line
    this.column = column
    this.detail = detail
    this.reason = reason
    this.partial = partial
    this._tag = "PgnError"
  }

  get message(): string {
    return `Game ${this.game}, line ${this.line}, column ${this.column}: ${this.detail}`
  }

  toJSON(): unknown {
    return Object.assign({ message: this.message }, this)
  }
}

export const foundError = (game: number, fault: Fault, partial: PgnGame): PgnError =>
  new FoundError(game, fault, partial) as PgnError
