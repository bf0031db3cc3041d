// CodeMirror. It is built on its own, and loaded when the panel first opens.

import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

export interface CodeEditor {
  show(code: string): void;
  selectLine(line: number): void;
}

interface Options {
  label: string;
  /** Without it, the code is only for reading. */
  onChange?(code: string): void;
  onRun?(): void;
}

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], color: "var(--accent)" },
  { tag: [tags.string, tags.number, tags.bool], color: "var(--literal)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

export function createEditor(parent: HTMLElement, { label, onChange, onRun }: Options): CodeEditor {
  let showing = false;
  const run = () => {
    onRun?.();
    return true;
  };
  const view = new EditorView({
    parent,
    root: parent.getRootNode() as ShadowRoot,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run }]),
      basicSetup,
      python(),
      EditorView.lineWrapping,
      indentUnit.of("    "),
      syntaxHighlighting(colours),
      EditorView.editable.of(onChange !== undefined),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !showing) onChange?.(state.doc.toString());
      }),
    ],
  });
  return {
    show(code) {
      if (view.state.toText(code).eq(view.state.doc)) return;
      showing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
      showing = false;
    },
    selectLine(line) {
      const { from, to } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
  };
}
