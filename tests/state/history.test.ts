import assert from "node:assert/strict";
import { test } from "node:test";
import { LabDocument } from "../../app/state/document";
import { forStudents, forTeacher } from "../../app/state/sharing";
import { dark, lesson, opening, seeded } from "./lessons";

const resized = (side) => ({ patterns: [{ name: "A", rows: dark(side) }], input: dark(side) });

test("Undo leaves code typed since, and training done since", () => {
  const doc = LabDocument.of(opening);
  const network = new Blob(["trained"]);
  doc.change({ input: dark() });
  doc.change({ perceptron: { input: dark() } });
  doc.write({ code: "typed", perceptron: { network } });
  doc.undo();
  doc.undo();
  assert.deepEqual(doc.lesson, lesson({ code: "typed", perceptron: { network } }));
});

test("Undo goes to the tab where the edit was made", () => {
  const doc = LabDocument.of(opening);
  doc.change({ input: dark() });
  doc.look({ model: "bam" });
  doc.undo();
  assert.equal(doc.lesson.model, "applet");
});

test("looking around is no edit, and neither is a Reset after it", () => {
  const doc = LabDocument.of(opening);
  doc.look({ model: "bam" });
  doc.reset();
  assert.deepEqual([doc.card.edits, doc.lesson], [0, opening]);
});

test("a step that replaced much outlasts any number of strokes", () => {
  const doc = LabDocument.of(opening);
  doc.write({ code: "mine" });
  doc.replace({ code: "starter" });
  for (let n = 0; n < 1000; n++) doc.change({ input: dark() });
  assert.ok(doc.contents.past.length < 300);
  while (doc.contents.past.length) doc.undo();
  assert.equal(doc.lesson.code, "mine");
});

test("an edit after Undo does not drop the code or training that Redo held", () => {
  const doc = LabDocument.of(opening);
  const network = new Blob(["trained"]);
  doc.replace({ code: "starter" });
  doc.change({ perceptron: { hidden: 4, network: null } });
  doc.write({ code: "starter, and an hour's work", perceptron: { network } });
  doc.undo();
  doc.undo();
  doc.change({ input: dark() });
  for (let n = 0; n < 3; n++) doc.undo();
  assert.equal(doc.lesson.code, "starter, and an hour's work");
  assert.deepEqual([doc.lesson.perceptron.network, doc.lesson.perceptron.hidden], [network, 4]);
});

test("large networks do not pile up in the history", () => {
  const doc = LabDocument.of(opening);
  for (let n = 0; n < 50; n++) {
    doc.write({ perceptron: { network: { size: 30e6, n } } });
    doc.change({ perceptron: { network: null } });
  }
  assert.ok(doc.contents.past.length <= 5);
});

test("steps undo and redo as a list of whole lessons would", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed);
    const doc = LabDocument.of(opening);
    let [lessons, at] = [[opening], 0];
    for (let n = 0; n < 150; n++) {
      const edits = [resized(1 + random(4)), { hopfield: { seed: n + 1 } }, { title: `${n}` }];
      const choice = random(5);
      if (choice === 3) {
        doc.undo();
        at = Math.max(0, at - 1);
      } else if (choice === 4) {
        doc.redo();
        at = Math.min(lessons.length - 1, at + 1);
      } else {
        doc.change(edits[choice]);
        lessons = [...lessons.slice(0, ++at), doc.lesson];
      }
      assert.deepEqual(doc.lesson, lessons[at]);
    }
  }
});

test("in any order of steps, the input keeps the patterns' size", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed);
    const doc = LabDocument.of(opening);
    const actions = [
      () => doc.replace(resized(1 + random(4))),
      () => doc.change({ input: dark(doc.lesson.input.shape[0]) }),
      () => doc.reset(),
      () => doc.redo(),
      ...Array(3).fill(() => doc.undo()),
    ];
    for (let n = 0; n < 300; n++) {
      actions[random(actions.length)]();
      assert.deepEqual(doc.lesson.input.shape, doc.lesson.patterns[0].rows.shape);
    }
  }
});

test("a teacher's copy has no limits, and shares with the same ones", () => {
  const shared = lesson({ hide: ["share"], patterns: [{ ...opening.patterns[0], locked: true }] });
  const { lesson: free, sharing } = forTeacher(shared);
  assert.deepEqual(free, opening);
  assert.deepEqual(forStudents(free, sharing), shared);
});
