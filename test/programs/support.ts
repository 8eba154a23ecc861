import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Coin, Die, Distribution, Expr, Notation, Odds, Rollable } from "effect-tabletop"
import { TestDice } from "effect-tabletop/testing"

export const coin = Coin.roll(Coin.fair)
export const total = (notation: string) => Expr.total(Notation.parseUnsafe(notation))
export const d4 = Die.roll(Die.d4)
export const d6 = Die.roll(Die.d6)

export const oddsOf = <A>(program: Effect.Effect<A, unknown>, options?: Odds.ExploreOptions) =>
  Effect.runSync(Odds.ofEffect(program, options))

export const fractionsIn = (odds: Distribution.Distribution<unknown>) =>
  Object.fromEntries(
    Distribution.entries(odds).map(([outcome, { numerator, denominator }]) => [
      typeof outcome === "object" ? JSON.stringify(outcome) : `${outcome as string}`,
      `${numerator}/${denominator}`
    ])
  )

export const fractionsOf = (program: Effect.Effect<unknown, unknown>, options?: Odds.ExploreOptions) =>
  fractionsIn(oddsOf(program, options))

export const refusalOf = (program: Effect.Effect<unknown, unknown>, options?: Odds.ExploreOptions) =>
  Effect.runSync(Effect.flip(Odds.ofEffect(program, options))) as { reason: string; message: string }

/** The script that `find` gives, and what the program then does under it. */
export const replayed = <A>(program: Effect.Effect<A, unknown>, test: (result: A) => boolean) => {
  const steps = Option.getOrThrow(Effect.runSync(TestDice.find(program, test)))
  // A last roll that only the step after the script can satisfy shows that no step was left over.
  const end = Rollable.roll(Rollable.fromFacesUnsafe(["end"]))
  return Effect.runSync(Effect.provide(Effect.tap(program, end), TestDice.script(...steps, "end")))
}

export const upTo = (highest: number) => Rollable.roll(Rollable.rangeUnsafe(1, highest))

export const tooLarge = (what: string) => ({
  reason: "TooLarge",
  message:
    `The program ${what}. Merge equal results with Chance.merge, Chance.reduce, Expr.total or Pool.fold, ` +
    "write loops with Chance.iterate, or raise maxRuns or tolerance"
})

export const overBudget = tooLarge("has too many branches or states, or never ends")

export const neverEnds = (what: string) => ({
  reason: "NeverEnds",
  message: `${what}, so it seems never to end. Give every loop a way out, or raise maxRuns if it has one`
})

export const notRepeatable = (what: string) => ({
  reason: "NotRepeatable",
  message:
    `The program did not repeat itself: ${what}. It must depend on its dice alone, not on time, Math.random or ` +
    "state kept between runs, and an effect inside Chance.merge, reduce or iterate must share no mutable state with " +
    "the rest"
})

export const changedInPlace = {
  reason: "NotRepeatable",
  message:
    "The program changed a state or a result in place, which other branches share, so it would not repeat itself. " +
    "Change a copy"
}
