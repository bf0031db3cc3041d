// Runs before the rest of the page's script, in any browser that can parse it.

declare const FLOOR: { chrome: string; firefox: string; safari: string };

/** Each of these came at or just before the floor, in one browser or another. */
function isRecent(): boolean {
  return (
    typeof DecompressionStream === "function" &&
    CSS.supports("color", "color-mix(in srgb, red, red)") &&
    hasModuleWorkers()
  );
}

/** A browser that has them reads the option. Throwing there stops it from starting one. */
function hasModuleWorkers(): boolean {
  let asked = false;
  const options = Object.defineProperty({}, "type", {
    get() {
      asked = true;
      throw new Error("No worker is wanted.");
    },
  });
  try {
    new Worker("data:,", options).terminate();
  } catch {}
  return asked;
}

function problem(): string | undefined {
  if (!isRecent()) {
    return (
      `This browser is too old for Hebb Lab. It needs Chrome or Edge ${FLOOR.chrome}, ` +
      `Firefox ${FLOOR.firefox}, Safari or iOS ${FLOOR.safari}, or a later version.`
    );
  }
  if (typeof WebAssembly === "undefined") {
    return "Hebb Lab needs WebAssembly, which is turned off in this browser.";
  }
}

const message = problem();
if (message) {
  // With the name taken, the rest of the script stands down.
  customElements.define(
    "hebb-lab",
    class extends HTMLElement {
      readonly ready = Promise.reject(new Error(message));

      constructor() {
        super();
        this.ready.catch(() => {});
        const note = document.createElement("p");
        note.textContent = message as string;
        note.setAttribute("role", "alert");
        note.style.cssText = "padding:1em;font:16px/1.5 sans-serif;color:#1c2028;background:#fff";
        this.attachShadow({ mode: "open" }).append(note);
      }

      load(): Promise<never> {
        return this.ready;
      }
    },
  );
}

export {};
