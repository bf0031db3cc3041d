// Sending files where they belong: a lesson, a network, images to learn from, or pictures.

import type { Lab } from "../parts/lab";
import type { NamedFile } from "../widgets/buttons";
import { imagesDialog } from "./images";
import { importDialog } from "./import";

/** Other JSON, such as a dict of letters, is pictures. */
async function isLesson([name, file]: NamedFile): Promise<boolean> {
  const start = (await file.slice(0, 1e6).text()).trimStart();
  const isJson = /^\{\s*"/.test(start) || (/\.json$/i.test(name) && !start.startsWith("["));
  const hasPictures = /\[\s*[-\d"]/.test(start);
  return isJson && (!hasPictures || /"(hebblab|model|title)"\s*:/.test(start));
}

/** An .npz lists its arrays at its end. One that is cut short is taken for a damaged network. */
async function isNetwork([name, file]: NamedFile): Promise<boolean> {
  if (!/\.npz$/i.test(name)) return false;
  const end = await file.slice(-1e5).text();
  return end.includes("hebblab.npy") || !end.includes("PK\x05\x06");
}

async function openLesson(lab: Lab, [name, file]: NamedFile): Promise<void> {
  const lesson = await lab.python.ask("lessons.from_file", { file }).catch((error) => {
    throw new Error(`${name}: ${error.message}`);
  });
  // Thirty hand-ins have one title, so a file's own name tells them apart.
  const card = { kind: "file" as const, name: name.replace(/\.json$/i, "") };
  await lab.documents.open({ read: async () => lesson }, card);
}

async function openNetwork(lab: Lab, [name, file]: NamedFile): Promise<void> {
  const { doc } = lab;
  const settings = await lab.python.ask("training.settings_of", { file, name });
  const network = new Blob([await file.arrayBuffer()]); // a copy outlives the file on disk
  doc.replace({ model: "perceptron", perceptron: { ...settings, network, reached_epoch: 0 } });
}

export async function takeFiles(lab: Lab, files: NamedFile[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  if ((await isLesson(first)) && (await Promise.all(files.map(isLesson))).every(Boolean)) {
    for (const file of files) await openLesson(lab, file);
    return;
  }
  const [name] = first;
  const onPerceptron = lab.lesson.model === "perceptron";
  const network = files.length === 1 && (await isNetwork(first));
  const isSet = /\.zip$/i.test(name) || (files.length > 1 && onPerceptron);
  if (!network && !isSet) return lab.showDialog(importDialog(lab, files));
  if (!onPerceptron && !lab.shows("perceptron")) {
    throw new Error(`${name} is for the Perceptron tab, which this lesson hides.`);
  }
  if (network) await openNetwork(lab, first);
  else lab.showDialog(imagesDialog(lab, files));
}
