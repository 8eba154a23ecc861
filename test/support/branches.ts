import * as Effect from "effect/Effect"
import { Distribution, Odds } from "effect-tabletop/dice"

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b))

export const fraction = (top: bigint | number, bottom: bigint | number) => {
  const common = gcd(BigInt(top), BigInt(bottom))
  return `${BigInt(top) / common}/${BigInt(bottom) / common}`
}

/** The exact chance of each result of an effect, by the result's text. */
export const everyBranch = <A>(effect: Effect.Effect<A, unknown>, key: (value: A) => string = String) =>
  Object.fromEntries(
    Distribution.entries(
      Effect.runSync(Odds.ofEffect(Effect.map(effect, key), { tolerance: 0, maxRuns: 1_000_000 }))
    ).map(([result, { numerator, denominator }]) => [result, `${numerator}/${denominator}`])
  )
