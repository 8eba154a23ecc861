// Numbers values so that `Equal` ones share a row.
import * as Equal from "effect/Equal"
import { Hasher, isSame } from "./likeness.ts"
import { type Meter, unmetered } from "./meter.ts"

/** Whoever adds a value pays for so many of its parts. */
const FEW_PARTS = 8

export class Catalogue<A = unknown> {
  /** The first of each kind, by row. */
  readonly values: Array<A> = []
  private readonly primitives = new Map<A, number>()
  /** Made for the first object. */
  private objects: ObjectRows | undefined
  private readonly meter: Meter

  constructor(meter: Meter = unmetered) {
    this.meter = meter
  }

  /** The row of a value, or -1. */
  find(value: A): number {
    return (
      (typeof value === "object" && value !== null ? this.objects?.rowOf(value, -1) : this.primitives.get(value)) ?? -1
    )
  }

  /** The row of a value, which is the next one if it is new. */
  add(value: A): number {
    const next = this.values.length
    if (typeof value === "object" && value !== null) {
      const row = (this.objects ??= new ObjectRows(this.meter)).rowOf(value, next)
      if (row !== next) return row
    } else {
      if (typeof value === "string") this.meter.spend(value.length >> 3)
      const row = this.primitives.get(value)
      if (row !== undefined) return row
      this.primitives.set(value, next)
    }
    this.values.push(value)
    return next
  }

  /** Whether any value has been changed in place since it was added. */
  hasChanged(): boolean {
    return this.objects?.hasChanged() === true
  }
}

interface Entry {
  readonly value: object
  readonly row: number
  /** The entry before it with the same hash. */
  readonly earlier: Entry | undefined
}

class ObjectRows {
  private readonly byHash = new Map<number, Entry>()
  private readonly hasher = new Hasher()
  private readonly meter: Meter
  /** `Equal.byReference` leaves no mark that we can see, so Effect confirms the first match, and all if that was none. */
  private doubt: "first" | "none" | "all" = "first"

  constructor(meter: Meter) {
    this.meter = meter
  }

  /** A new value is given the row `next`, and is kept unless that is -1. */
  rowOf(value: object, next: number): number {
    const { hasher } = this
    hasher.parts = 0
    const hash = hasher.hash(value)
    if (hasher.parts > FEW_PARTS) this.meter.spend(hasher.parts >> 1)
    const last = this.byHash.get(hash)
    for (let entry = last; entry !== undefined; entry = entry.earlier) {
      if (isSame(entry.value, value) && (this.doubt === "none" || this.confirms(entry.value, value))) return entry.row
      this.meter.spend(4)
    }
    if (next >= 0) this.byHash.set(hash, { value, row: next, earlier: last })
    return next
  }

  hasChanged(): boolean {
    const { hasher } = this
    let hasChanged = false
    hasher.parts = 0
    this.byHash.forEach((last, hash) => {
      for (let entry: Entry | undefined = last; entry !== undefined; entry = entry.earlier) {
        hasChanged ||= hasher.hash(entry.value) !== hash
      }
    })
    this.meter.spend(hasher.parts >> 1)
    return hasChanged
  }

  private confirms(known: object, value: object): boolean {
    if (known === value) return true
    const isEqual = Equal.equals(known, value)
    if (this.doubt === "first") this.doubt = isEqual ? "none" : "all"
    return isEqual
  }
}
