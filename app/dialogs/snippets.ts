// A lesson as text to paste: a link, an iframe or an element.

import { home } from "../assets";
import type { Lesson } from "../generated";
import { toJson } from "../state/lesson";
import { toFragment } from "../state/link";

export const FORMS = { link: "Link", iframe: "iframe", element: "Script and element" };

// Snippets are plain ASCII, since the page that they go into may not be UTF-8.
const quoted = (text: string) =>
  `"${text.replace(/[&"<]|[^ -~]/gu, (c) => `&#${c.codePointAt(0)};`)}"`;
const escaped = (c: string) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Nothing, if the lesson is too large for that form. */
export async function snippet(
  form: string,
  lesson: Lesson,
  page: string,
): Promise<string | undefined> {
  if (form === "element") {
    if (lesson.perceptron.images) return undefined;
    const json = (await toJson(lesson, false)).replace(/[^ -;=-~]/g, escaped);
    const tag = `<script src=${quoted(`${home}hebb-lab.js`)}></script>`;
    return `${tag}\n<hebb-lab id=${quoted(`lesson-${lesson.id}`)}><script type="application/json">${json}</script></hebb-lab>`;
  }
  const fragment = await toFragment(lesson);
  const link = fragment && page + fragment;
  if (!link || form === "link") return link;
  const height =
    (lesson.model === "applet" ? 420 : 700) + (lesson.title || lesson.instructions ? 120 : 0);
  const title = quoted(lesson.title || "Hebb Lab");
  return `<iframe src=${quoted(link)} title=${title} width="100%" height="${height}" style="border: 0" allow="clipboard-write"></iframe>`;
}
