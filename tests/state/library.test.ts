import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { createStore, set } from "idb-keyval";
import { LabDocument } from "../../app/state/document";
import { find, keepEarlier, openingSource, textSource } from "../../app/state/finding";
import { draftFingerprint, fingerprint } from "../../app/state/fingerprint";
import { Library } from "../../app/state/library";
import { dark, emptyStorage, lesson, opening } from "./lessons";

beforeEach(emptyStorage);

/** Each library stands for one visit, or one browser tab. */
const visit = () => new Library(opening);
const source = (patch, space = 0) =>
  textSource(JSON.stringify(patch, null, space), async () => lesson(patch));
const arrive = (library, given, scope = "") => find(library, given, { scope });

async function workOn(given, code, scope = "") {
  const library = visit();
  const { doc } = await arrive(library, given, scope);
  doc.write({ code });
  await library.saved();
  return { library, doc };
}

const codes = async (library = visit()) =>
  Promise.all((await library.list()).map(async ({ key }) => (await library.open(key)).lesson.code));

test("a document comes back whole, with its files and its history", async () => {
  const library = visit();
  const doc = library.add(LabDocument.of(opening));
  doc.replace({ input: dark(100), perceptron: { network: new Blob(["weights"]) } });
  doc.reset();
  await library.saved();
  const again = await visit().open(doc.card.key);
  assert.deepEqual(again.lesson, opening);
  again.undo();
  assert.deepEqual(again.lesson.input, dark(100));
  assert.equal(await again.lesson.perceptron.network.text(), "weights");
});

test("a small edit does not write the large parts again", async (t) => {
  const first = visit();
  const { key } = first.add(LabDocument.of(lesson({ input: dark(300) }))).card;
  await first.saved();
  const library = visit();
  const doc = await library.open(key);
  const put = t.mock.method(IDBObjectStore.prototype, "put");
  doc.change({ title: "New" });
  await library.saved();
  const written = put.mock.calls.map(({ arguments: [value] }) => JSON.stringify(value).length);
  assert.ok(written.length && Math.max(...written) < 20_000);
});

test("a lesson leads to its own work, in whatever form it comes", async () => {
  await workOn(source({ title: "A" }), "on A");
  await workOn(source({ title: "B" }), "on B");
  const unread = { ...source({ title: "A" }), read: () => assert.fail("Python was needed") };
  const asFile = { read: async () => lesson({ title: "A" }) };
  for (const given of [unread, source({ title: "A" }, 2), asFile]) {
    assert.equal((await arrive(visit(), given)).doc.lesson.code, "on A");
  }
  assert.equal((await arrive(visit(), source({ title: "A" }), "other")).doc.lesson.code, "");
});

test("a changed lesson offers the earlier work, until one is chosen", async () => {
  const [old, changed] = [source({ id: "w1" }), source({ id: "w1", title: "Mended" })];
  await workOn(old, "mine");
  assert.ok((await arrive(visit(), changed)).earlier);
  const library = visit();
  const { doc, earlier } = await arrive(library, changed);
  assert.deepEqual([doc.lesson.title, earlier.lesson.code], ["Mended", "mine"]);
  keepEarlier(library, doc, earlier);
  await library.saved();
  const later = await arrive(visit(), changed);
  assert.deepEqual([later.doc.lesson.code, later.earlier], ["mine", undefined]);
  assert.deepEqual((await codes()).sort(), ["", "mine"]);
});

test("one's own saved file is not taken for a new version", async () => {
  const { doc } = await workOn(source({ id: "w1" }), "mine");
  assert.equal((await arrive(visit(), { read: async () => doc.lesson })).earlier, undefined);
});

test("a changed lesson that was only looked at just opens", async () => {
  const library = visit();
  (await arrive(library, source({ id: "w1" }))).doc.look({ model: "bam" });
  await library.saved();
  assert.equal((await arrive(visit(), source({ id: "w1", title: "New" }))).earlier, undefined);
});

test("two tabs never overwrite each other, by an edit or by a look", async () => {
  const one = await workOn(source({}), "first");
  const [second, third] = [visit(), visit()];
  const [stale, looking] = [
    await second.open(one.doc.card.key),
    await third.open(one.doc.card.key),
  ];
  one.doc.write({ code: "first, and more" });
  await one.library.saved();
  looking.look({ model: "bam" });
  stale.write({ code: "second" });
  await Promise.all([second.saved(), third.saved()]);
  assert.deepEqual((await codes()).sort(), ["first, and more", "second"]);
});

test("work that was deleted in another tab is stored whole at its next edit", async () => {
  const { library, doc } = await workOn(source({ input: dark(100) }), "kept");
  await visit().remove(doc.card.key);
  assert.deepEqual(await codes(), []);
  doc.write({ code: "still here" });
  await library.saved();
  assert.deepEqual((await visit().open(doc.card.key)).lesson.input, dark(100));
});

test("while storage is full, work is held in memory and the stored copy is whole", async (t) => {
  const { library, doc } = await workOn(source({}), "stored");
  const real = IDBObjectStore.prototype.put;
  const full = t.mock.method(IDBObjectStore.prototype, "put", function (value, key) {
    if (key[0] === "listing") throw new DOMException("", "QuotaExceededError");
    return real.call(this, value, key);
  });
  doc.write({ code: "waiting" });
  await library.saved();
  assert.deepEqual([library.trouble, library.behind], ["full", true]);
  assert.deepEqual([await codes(), await codes(library)], [["stored"], ["waiting"]]);
  full.mock.restore();
  await library.saved();
  assert.deepEqual(
    [library.trouble, library.behind, await codes()],
    [undefined, false, ["waiting"]],
  );
});

test("where storage is denied, documents last as long as the page", async (t) => {
  t.mock.method(indexedDB, "open", () => {
    throw new DOMException("", "SecurityError");
  });
  const { library } = await workOn(source({ title: "A" }), "on A");
  await arrive(library, source({ title: "B" }));
  assert.equal((await arrive(library, source({ title: "A" }))).doc.lesson.code, "on A");
  assert.equal(library.trouble, "denied");
});

test("every format 1 draft becomes a document, once, and its lesson leads to it", async () => {
  const drafts = createStore("hebblab", "drafts");
  const given = source({ title: "A" });
  const draft = (place, source, code, time) =>
    set([place, code], { source, time, lesson: { code, hopfield: { seed: 7 } } }, drafts);
  await draft("/lab/  0", "", "plain", 1);
  await draft("/lab/ https://moodle/ 2 0", given.draftMark, "framed", 2);
  await draft("/course/  week-1", given.draftMark, "element", 3);
  assert.deepEqual(await codes(), ["element", "framed", "plain"]);
  const library = visit();
  const { doc } = await arrive(library, given);
  assert.deepEqual([doc.lesson.code, doc.lesson.hopfield], ["framed", { rule: "hebb", seed: 7 }]);
  assert.equal(doc.contents.origin.title, "A");
  assert.equal((await arrive(library, given, "week-1")).doc.lesson.code, "element");
  const plain = (await arrive(library, openingSource(opening))).doc;
  await library.remove(plain.card.key);
  assert.deepEqual(await codes(), ["element", "framed"]);
});

test("fingerprints are as they were stored, and tell apart what format 1's could not", () => {
  assert.equal(draftFingerprint("Aa"), "2.2112");
  assert.equal(draftFingerprint("BB"), "2.2112");
  assert.equal(fingerprint("Aa"), "2-1b2l6qb-13k8a3o");
  const texts = Array.from({ length: 2 ** 16 }, (_, n) => n.toString(2).padStart(16, "0"));
  assert.equal(new Set(texts.map(fingerprint)).size, texts.length);
});
