export function download(name: string, contents: Blob | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const fileName = (title: string, extension: string): string =>
  `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "hebb-lab"
  }.${extension}`;

/** Says what happened. A frame may forbid the clipboard, and then the text is left selected. */
export async function copy(text: string, field: HTMLTextAreaElement | null): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    field?.select();
    return "Selected. Press Ctrl+C or ⌘C to copy.";
  }
}
