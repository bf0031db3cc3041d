import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { unpacked } from "../assets";
import { button } from "./buttons";
import type { CodeEditor } from "./code-editor";
import { Part } from "./element";

let loaded: Promise<typeof import("./code-editor")> | undefined;

function loadEditor(): NonNullable<typeof loaded> {
  loaded ??= unpacked("editor").then(
    (code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))),
  );
  return loaded;
}

/** Python code, for editing if it has `onChange`. */
@customElement("hebb-code")
export class Code extends Part {
  @property() code = "";
  @property() label = "";
  @state() private problem = "";
  onChange?: (code: string) => void;
  onRun?: () => void;
  editor?: CodeEditor;

  protected override async firstUpdated(): Promise<void> {
    try {
      this.editor = (await loadEditor()).createEditor(
        this.querySelector("div") as HTMLElement,
        this,
      );
      this.problem = "";
      this.editor.show(this.code);
    } catch (error) {
      loaded = undefined;
      this.problem = (error as Error).message;
    }
  }

  protected override updated(): void {
    this.editor?.show(this.code);
  }

  protected override render(): unknown {
    const retry = button("Retry", () => this.firstUpdated());
    return html`<div></div>${this.problem ? html`<p class="problem" role="alert">${this.problem} ${retry}</p>` : nothing}`;
  }
}
