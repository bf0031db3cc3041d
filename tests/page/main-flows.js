// The main flows, for browsers that are driven through WebDriver. It returns what it saw.

// biome-ignore lint/correctness/noUnusedVariables: the test calls it
async function mainFlows() {
  const lab = document.querySelector("hebb-lab");
  const find = (selector) => lab.shadowRoot.querySelector(selector);
  const until = async (look) => {
    for (let n = 0; n < 600; n++) {
      if (look()) return look();
      if (find(".notice, .problem")) break;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`Gave up on ${look}: ${find(".notice, .problem")?.textContent}`);
  };
  const click = async (text) => {
    const buttons = () => [
      ...(find("dialog") ?? lab.shadowRoot).querySelectorAll("button:enabled"),
    ];
    (await until(() => buttons().find((button) => button.textContent === text))).click();
  };
  const seen = { applet: await until(() => find(".verdict")?.textContent) };
  for (const model of ["hopfield", "hamming", "bam", "perceptron"]) {
    seen[model] = (await lab.load({ hebblab: 1, model })).summary.slice(0, 11);
  }

  const experiments = { stored: [30], flips: [9], trials: 2, series: [{}] };
  seen.experiment = (await lab.load({ hebblab: 1, model: "experiments", experiments })).table[1][2];

  await lab.load({ hebblab: 1, title: "Importing" });
  const canvas = Object.assign(document.createElement("canvas"), { width: 50, height: 70 });
  canvas.getContext("2d").fillRect(0, 0, 10, 70);
  const files = new DataTransfer();
  files.items.add(new File([await new Promise((done) => canvas.toBlob(done))], "bar.png"));
  await click("File");
  const chooser = await until(() => find("dialog input[type=file]"));
  chooser.files = files.files;
  chooser.dispatchEvent(new Event("change"));
  await click("Fit to 5×7");
  await click("Use as input");
  await until(() => !find("dialog"));
  seen.imported = [...lab.lesson.input.data.slice(0, 6)].map(Math.sign);

  await click("Share");
  seen.link = (await until(() => find(".snippet")?.value)).split("#lesson=")[1];
  lab.closeDialog();
  await lab.load({ hebblab: 1, code: "print(net.recall(x).sum())" });
  await click("Python");
  await until(() => find(".cm-editor"));
  await click("Run");
  seen.printed = (await until(() => find(".console pre"))).textContent.trim();
  return seen;
}
