import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { Chance, Collector, Deck, Die, Distribution, Odds, Pool, Simulation } from "effect-tabletop"
import { describe, expect, it } from "vitest"
import { coin, d6, fractionsOf, oddsOf, refusalOf, replayed, total } from "./support.ts"

const patient = { maxRuns: 1_000_000 }

describe("under the default budget", () => {
  it.each<[string, string, Effect.Effect<unknown, unknown>]>([
    ["twenty dice, one by one", "TooLarge", Effect.replicateEffect(d6, 20)],
    ["every sorted roll of thirty dice", "TooLarge", Pool.roll(Pool.makeUnsafe([30, Die.d10]))],
    ["every hand of bridge", "TooLarge", Deck.draw(Deck.make(Array(52).keys()), 13)],
    [
      "a fold over many dice of many kinds",
      "TooLarge",
      Pool.fold(
        Pool.makeUnsafe(...[Die.d6, Die.d8, Die.d10, Die.d12, Die.d20].map((die) => [40, die] as const)),
        0,
        Math.max
      )
    ],
    ["a loop that rolls for ever", "NeverEnds", Effect.forever(d6)],
    ["a loop that never rolls", "NeverEnds", Effect.forever(Effect.void)],
    ["a loop that cannot be interrupted", "NeverEnds", Effect.uninterruptible(Effect.forever(Effect.exit(d6)))],
    [
      "a merged effect that holds itself",
      "TooLarge",
      ((again) => (again = Chance.merge(Effect.suspend(() => again))))(d6)
    ]
  ])("%s is %s", (_, reason, program) => {
    expect(refusalOf(program).reason).toBe(reason)
  })

  it("a run that waits for ever is NeverEnds", async () => {
    expect((await Effect.runPromise(Effect.flip(Odds.ofEffect(Effect.andThen(d6, Effect.never))))).reason).toBe(
      "NeverEnds"
    )
  })

  it("100,000 states overflow no stack, nor does their script", () => {
    const count = Chance.iterate(0, {
      while: (n) => n < 100_000,
      body: (n) => Effect.map(coin, (side) => n + side - 1)
    })
    expect(fractionsOf(count, patient)).toEqual({ 100000: "1/1" })
    const parity = Chance.reduce(Effect.replicate(coin, 50_000), 0, (sum, side) => (sum + side) % 2)
    expect(replayed(parity, (odd) => odd === 1)).toBe(1)
  })

  it("a long walk between two ends is exact", () => {
    const walk = Chance.iterate(300, {
      while: (n) => n > 0 && n < 1000,
      body: (n) => Effect.map(coin, (side) => n + 2 * side - 3)
    })
    expect(fractionsOf(walk)).toEqual({ 0: "7/10", 1000: "3/10" })
  })

  it("a battle may build its pools anew in every round", () => {
    const hits = (units, most) =>
      Pool.fold(Pool.makeUnsafe([units, Die.d6]), 0, (sum, face, count) => sum + (face <= most ? count : 0))
    const battle = Chance.iterate([15, 15], {
      while: ([ours, theirs]) => ours! > 0 && theirs! > 0,
      body: ([ours, theirs]) =>
        Effect.zipWith(hits(ours, 3), hits(theirs, 3), (dealt, taken) => [
          Math.max(0, ours! - taken),
          Math.max(0, theirs! - dealt)
        ])
    })
    const odds = fractionsOf(battle, patient)
    expect(odds["[5,0]"]).toMatch(/^\d+\/\d+$/)
    expect(odds["[0,5]"]).toBe(odds["[5,0]"])
  })

  it("a million branches are followed", () => {
    const best = Effect.map(Effect.replicateEffect(Die.roll(Die.d10), 6), (faces) => Math.max(...faces))
    expect(Distribution.probability(oddsOf(best, patient), 1)).toBe(1e-6)
  })
})

describe("a timeout fires on", () => {
  const heavy = total("2000d6kh10")

  it.each<[string, Effect.Effect<unknown, unknown>]>([
    ["a search", Odds.ofEffect(Effect.replicateEffect(d6, 9), { maxRuns: Infinity })],
    [
      "a loop",
      Odds.ofEffect(Chance.iterate(0, { while: () => true, body: (n) => Effect.succeed(n + 1) }), { maxRuns: Infinity })
    ],
    [
      "a fold",
      Odds.ofEffect(
        Pool.fold(Pool.makeUnsafe([60, Die.d20]), "", (all, _, count) => `${all},${count}`),
        { maxRuns: Infinity }
      )
    ],
    ["a loop that is simply run", Chance.iterate(0, { while: () => true, body: Effect.succeed })],
    ["a simulation of heavy trials", Simulation.run(heavy, { seed: 1, trials: 1e9, collect: Collector.mean })]
  ])("%s", async (_, work) => {
    expect(await Effect.runPromise(Effect.timeoutOption(work, 30))).toEqual(Option.none())
  })

  it("a run that is waiting inside a merge, and what the runs hold is released", async () => {
    let held = 0
    const holding = (use) =>
      Effect.acquireUseRelease(
        Effect.sync(() => held++),
        () => use,
        () => Effect.sync(() => held--)
      )
    const work = Odds.ofEffect(holding(Chance.merge(holding(Effect.never))) as Effect.Effect<never>)
    expect(await Effect.runPromise(Effect.timeoutOption(work, 30))).toEqual(Option.none())
    expect(held).toBe(0)
  })
})
