// A lesson as the fragment of a link.

import { limits } from "../built";
import type { Lesson } from "../generated";
import { toJson } from "./lesson";

export const LINK_KEY = "#lesson=";

/** The lesson as a URL fragment, or nothing if it is too large for one. */
export async function toFragment(lesson: Lesson): Promise<string | undefined> {
  if ((lesson.perceptron.images?.size ?? 0) > limits.LINK_INFLATED_BYTES) return undefined;
  const json = new Blob([await toJson(lesson, false)]);
  if (json.size > limits.LINK_INFLATED_BYTES) return undefined;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const text = bytes.toBase64({ alphabet: "base64url", omitPadding: true });
  return text.length > limits.LINK_CHARACTERS ? undefined : LINK_KEY + text;
}
