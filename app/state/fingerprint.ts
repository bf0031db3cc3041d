// Short marks by which a lesson is known again. They are stored, so they must never change.
// The browser's own digests are missing on plain http, where many classrooms host the lab.

export function fingerprint(text: string): string {
  let [a, b] = [1, 2];
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ (a >>> 15) ^ text.charCodeAt(i), 0x2c1b3c6d);
    b = Math.imul(b ^ (b >>> 13) ^ text.charCodeAt(i), 0x297a2d39);
  }
  return [text.length, a >>> 0, b >>> 0].map((n) => n.toString(36)).join("-");
}

/** What format 1 knew a lesson's text by. */
export function draftFingerprint(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return `${text.length}.${hash >>> 0}`;
}

/** The mark of the lesson that the lab opens on when it is given none. */
export const OPENING_MARK = "opening";
