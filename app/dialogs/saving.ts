// A lesson as a file to download.

import page from "../../index.html";
import { packed, unpacked } from "../assets";
import { type AssetName, assets, opening, tabs } from "../built";
import type { Lesson } from "../generated";
import { sharedPython } from "../python/client";
import { toJson } from "../state/lesson";
import { same } from "../state/same";
import { download, fileName } from "../widgets/download";

/** The function that the build wraps this whole script in. */
declare const hebbLab: () => void;

/** A lesson that hides tabs hides those of the menu by not mentioning them. Saying no more than
 * that leaves a file from before such a tab as its teacher wrote it. */
function withoutUnusedTabs(lesson: Lesson): Lesson {
  const { hide, model } = lesson;
  if (!tabs.some(({ name, place }) => place === "header" && hide.includes(name))) return lesson;
  const unused = tabs.flatMap(({ place, section }) => {
    const hidden = place === "menu" && section && section !== model && hide.includes(section);
    return hidden && same(lesson[section], opening[section]) ? section : [];
  });
  const omitted = Object.fromEntries(unused.map((section) => [section, undefined]));
  return { ...lesson, ...omitted, hide: hide.filter((part) => !(part in omitted)) };
}

export async function saveLesson(lesson: Lesson, name = lesson.title): Promise<void> {
  download(fileName(name || "lesson", "json"), await toJson(withoutUnusedTabs(lesson)));
}

/** Made by the shared Python, which no student's code has touched. */
export async function saveOfflinePage(lesson: Lesson): Promise<void> {
  const files = Object.entries(assets).map(async ([name, { file }]) => {
    await unpacked(name as AssetName); // a damaged file must not be passed on
    return [file, await (await packed(name as AssetName)).blob()];
  });
  const file = await sharedPython.ask("files.offline_page", {
    page,
    script: `(${hebbLab})();`,
    assets: Object.fromEntries(await Promise.all(files)),
    lesson: await toJson(lesson, false),
  });
  download(fileName(lesson.title || "lab", "html"), file);
}
