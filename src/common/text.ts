/** Hyphens, dashes and minus signs, which editors put in place of "-". */
export const DASHES = /[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]/g

/** Spaces of every kind, with those of no width. */
export const SPACES = /[\s\u200b\u2060]+/g

/** What can break a line or steer a terminal. */
const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}]+/gu

/** Those, and the marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu

const BEYOND_ASCII = /[^ -~]/

const LONGEST_QUOTE = 40

/** Users' text for a file. It keeps its marks of direction, which right-to-left writing needs. */
export const withoutControls = (text: string): string => text.replace(CONTROLS, " ")

/** Users' text inside a line of ours, with a space for whatever is unprintable. */
export const oneLine = (text: string): string => text.replace(UNPRINTABLE, " ")

const byCodes = (run: string): string =>
  Array.from(run, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`).join("")

/** Shows whatever is unprintable by its code. The escapes are JSON's, so JSON stays JSON. */
export const escaped = (text: string): string => (BEYOND_ASCII.test(text) ? text.replace(UNPRINTABLE, byCodes) : text)

export const shortened = (text: string): string =>
  text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text

/** Users' text for a message: short, quoted and printable. It also names what was passed in place of text. */
export const quoted = (text: unknown): string => {
  if (typeof text === "string") return escaped(JSON.stringify(shortened(text)))
  return Object(text) === text ? "an object" : escaped(shortened(String(text)))
}

/** The defect for an argument that its type forbids, and that would otherwise be taken for another. */
export const wrongArgument = (name: string, wanted: string, given: unknown): never => {
  throw new TypeError(`The ${name} must be ${wanted}, not ${quoted(given)}`)
}
