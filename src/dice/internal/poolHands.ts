// The sorted rolls of a pool, as a subject for the explorer.
import * as Effect from "effect/Effect"
import type { Subject } from "../../probability/explorer/subject.ts"
import type { Table } from "../../random/draw.ts"
import { rolledHands } from "./hands.ts"
import { foldOdds, type Kind, scriptOf } from "./pool.ts"

const signatures = new WeakMap<Table<number>, string>()

const signatureOf = (table: Table<number>): string => {
  if (table.isRange) return `${table.outcomeAt(0)}+${table.size}`
  if (!signatures.has(table)) {
    signatures.set(
      table,
      Array.from({ length: table.size }, (_, row) => [table.outcomeAt(row), table.weightAt(row)]).join()
    )
  }
  return signatures.get(table)!
}

/** The same for dice with the same chances. */
const keyOf = (kinds: ReadonlyArray<Kind>): string =>
  kinds.map(({ count, table }) => `${count}d${signatureOf(table)}`).join(" ")

const withFace = (hand: ReadonlyArray<number>, face: number, count: number): ReadonlyArray<number> =>
  count === 0 ? hand : Array<number>(count).fill(face).concat(hand)

const copy = (hand: ReadonlyArray<number>): ReadonlyArray<number> => hand.slice()

/** Like dice can simply be listed. Mixed ones give the same faces in several ways, which a fold merges. */
export const handsOf = (kinds: ReadonlyArray<Kind>): Subject => {
  const only = kinds.length === 1 ? kinds[0] : undefined
  return {
    key: keyOf(kinds),
    solve: (explorer) =>
      Effect.gen(() =>
        only === undefined ? foldOdds(explorer, kinds, [], withFace) : rolledHands(explorer, only.table, only.count)
      ),
    present: copy,
    script: only === undefined ? scriptOf : copy
  }
}
