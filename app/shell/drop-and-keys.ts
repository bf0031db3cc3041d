// Files and text that arrive by drop or paste, and the undo keys.

import { takeFiles } from "../dialogs/take-files";
import type { Lab } from "../parts/lab";
import type { NamedFile } from "../widgets/buttons";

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

interface Listening extends Lab, HTMLElement {
  step(way: "undo" | "redo"): void;
}

/** A lab that is the whole page listens to all of it. An embedded one listens only to itself. */
export function listenForInput(lab: Listening, signal: AbortSignal): void {
  const target: GlobalEventHandlers = lab.standalone ? document : lab;
  // The Share dialog's preview is a lab inside a lab, and what happens in it is its own.
  const isMine = (event: Event) =>
    (event.composedPath().find((part) => (part as Element).localName === lab.localName) ?? lab) ===
    lab;
  const take = (event: Event, transfer: DataTransfer | null) => {
    event.preventDefault();
    if (!transfer || !isMine(event) || !lab.shows("files")) return;
    lab.attempt(contentsOf(transfer).then((files) => takeFiles(lab, files)));
  };
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const onKey = (event: KeyboardEvent) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || isTyping(event) || !isMine(event)) return;
    event.preventDefault();
    lab.step(key === "y" || event.shiftKey ? "redo" : "undo");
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
