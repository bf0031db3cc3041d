// Files and text that arrive by button, drop or paste, and the undo keys.

import { imagesDialog } from "../dialogs/images";
import { importDialog } from "../dialogs/import";
import type { Lesson } from "../state/lesson";
import type { HebbLab } from "./lab";

/** A file, with its path inside a chosen folder. */
export type NamedFile = [path: string, file: Blob];

export async function takeFiles(lab: HebbLab, files: NamedFile[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  const [name, file] = first;
  const start = (await file.slice(0, 200).text()).trimStart();
  const alone = files.length === 1;
  if (alone && (/^\{\s*"/.test(start) || (/\.json$/i.test(name) && !start.startsWith("[")))) {
    const lesson = await lab.python.ask<Lesson>("lessons.from_file", { file }).catch((error) => {
      throw new Error(`${name}: ${error.message}`);
    });
    lab.desk.put(lesson);
  } else if (alone && /\.npz$/i.test(name)) {
    const settings = await lab.python.ask<object>("training.settings_of", { file, name });
    const perceptron = { ...lab.lesson.perceptron, ...settings, network: await snapshot(file) };
    lab.store.change({ model: "perceptron", perceptron });
  } else if (/\.zip$/i.test(name) || (!alone && lab.lesson.model === "perceptron")) {
    lab.showDialog(imagesDialog(lab, files));
  } else {
    lab.showDialog(importDialog(lab, files));
  }
}

/** A copy that outlives the file on disk. */
const snapshot = async (file: Blob) => new Blob([await file.arrayBuffer()]);

async function filesBelow(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((ok, fail) =>
      (entry as FileSystemFileEntry).file(ok, fail),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (!batch.length) return found;
    for (const child of batch) found.push(...(await filesBelow(child)));
  }
}

async function contentsOf(transfer: DataTransfer): Promise<NamedFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some((entry) => entry.isDirectory)) {
    return (await Promise.all(entries.map(filesBelow))).flat();
  }
  // A spreadsheet's cells come as text and as a picture of them. The text is what is meant.
  const text = transfer.getData("text/plain");
  const files = [...transfer.files].map((file): NamedFile => [file.name, file]);
  const cells = text.includes("\t") || !files.length;
  return text.trim() && cells ? [["Pasted text", new Blob([text])]] : files;
}

function isTyping(event: Event): boolean {
  const target = event.composedPath()[0] as HTMLElement;
  const field = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
  return target.isContentEditable || target.matches?.(field);
}

/** A lab that is the whole page listens to all of it. An embedded one listens only to itself. */
export function listenForInput(lab: HebbLab, signal: AbortSignal): void {
  const target: GlobalEventHandlers = lab.standalone ? document : lab;
  const take = (event: Event, transfer: DataTransfer | null) => {
    event.preventDefault();
    if (!transfer || !lab.shows("files")) return;
    lab.attempt(contentsOf(transfer).then((files) => takeFiles(lab, files)));
  };
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const onKey = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y"))
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) lab.store.redo();
    else lab.store.undo();
  };
  target.addEventListener("keydown", onKey, { signal });
  target.addEventListener("dragover", (e) => hasFiles(e) && e.preventDefault(), { signal });
  target.addEventListener("drop", (e) => hasFiles(e) && take(e, e.dataTransfer), { signal });
  // Outside a text field, a paste goes to the document whatever has the focus.
  const focused = () => lab.standalone || lab.matches(":focus-within");
  document.addEventListener("paste", (e) => focused() && !isTyping(e) && take(e, e.clipboardData), {
    signal,
  });
}
