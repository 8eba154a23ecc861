/** How long a stretch of work may hold the event loop. */
const SLICE_MS = 20
/** Work that is quicker than this is timed only now and then, since reading the clock would slow it. */
const QUICK_MS = 0.5
const MOST_UNTIMED = 32

/** Tells a long loop when to yield. It reads real time, which a `TestClock` would stop, and no result depends on it. */
export class Pace {
  private began = performance.now()
  private read = this.began
  private stride = 1
  private untimed = 0

  /** Asked between pieces of work. The caller yields when it is true. */
  isDue(): boolean {
    if (++this.untimed < this.stride) return false
    const now = performance.now()
    this.stride = now - this.read < QUICK_MS ? Math.min(2 * this.stride, MOST_UNTIMED) : 1
    this.untimed = 0
    this.read = now
    if (now - this.began < SLICE_MS) return false
    this.began = now
    return true
  }
}
