"""Files as courses hand them out, and what the page then does with them."""

import csv
from io import BytesIO
from itertools import combinations, product
from string import ascii_uppercase
from zipfile import ZipFile

import numpy as np
from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect

from driver import Lab
from facts import FONT, rows_of, signs


def ones_on_spaces(pictures):
    blocks = ["\r\n".join(rows_of(p)).replace("#", "1").replace(".", " ") for p in pictures]
    return "\r\n\r\n".join(blocks).encode()


def test_27_store_one_file_and_recall_every_probe_in_another(lab):
    stored = np.array([signs(FONT[name]) for name in "TRX"])
    probes = stored[[2, 0, 1, 0]].copy()
    probes[:, 3, :3] *= -1
    probes[3] *= -1
    lab.click("Hopfield")
    lab.open(("Training.txt", ones_on_spaces(stored)))
    lab.click("Replace patterns")
    lab.open(("Testing.txt", ones_on_spaces(probes)))
    lab.click("Use as probes")
    expect(lab.scope.locator("hebb-probes")).to_contain_text("3 of 4 probes ended on a stored")
    endings = [row["Ending"] for row in csv.DictReader(lab.exported("Probes").splitlines())]
    assert endings[:3] == ["Recalled 3.", "Recalled 1.", "Recalled 2."]
    assert "inverse of 1" in endings[3]
    lab.click("Watch 3")
    expect(lab.button("Pause")).to_be_visible()
    assert lab.rows("Input") == rows_of(probes[2])
    lab.says("Recalled 2.")
    lab.reload()
    assert [probe["rows"] for probe in lab.saved()["probes"]] == [rows_of(p) for p in probes]


def test_28_the_most_and_the_least_orthogonal_of_26_letters(lab):
    P = {name: signs(FONT[name]).ravel() for name in ascii_uppercase}

    def overlap(names):
        return sum(abs(P[a] @ P[b]) for a, b in combinations(names, 2))

    every = [overlap(names) for names in combinations(P, 4)]
    text = "\n\n".join(f":{name}=\n" + "\n".join(FONT[name]).replace("#", "X") for name in P)
    lab.click("Hopfield")
    for use in "Replace patterns", "Use as probes":
        lab.open(("letters.txt", text.encode()))
        lab.click(use)
    recalled = []
    for which, best, count in ("Most", min(every), 26), ("Least", max(every), 4):
        lab.click(f"Choose which to store: {count} of 26", f"{which} orthogonal")
        expect(lab.dialog).to_contain_text(f"Mean overlap {best / 6 / 35:.3f}".rstrip("0"))
        lab.click("Done")
        patterns = lab.saved()["patterns"]
        on = [p["name"] for p in patterns if not p["off"]]
        assert (len(patterns), overlap(on)) == (26, best)
        expect(lab.scope.locator("hebb-probes")).to_contain_text("of 26 probes")
        table = csv.DictReader(lab.exported("Probes").splitlines())
        recalled.append(sum(row["Ending"] == f"Recalled {row['Probe']}." for row in table))
    assert recalled[0] == 4 > recalled[1]


def test_two_readings_are_shown_and_settings_stay_with_their_file(lab):
    lab.open(("odd.txt", b"first\nab\nbb\n% that was all"))
    expect(lab.dialog.locator(".readings canvas")).to_have_count(2)
    lab.dialog.get_by_role("radio", name="b is on").check()
    expect(lab.dialog).to_contain_text("2 lines of pixels, 1 name, 1 set aside")
    lab.set("Invert", True)
    assert not lab.accessibility_problems()
    lab.dialog.get_by_label("Numbers or rows to import").fill("#..\n##.")
    expect(lab.dialog.get_by_label("Invert")).not_to_be_checked()
    lab.click("Replace patterns")
    assert lab.saved()["patterns"][0]["rows"] == ["#..", "##."]


def test_an_input_with_greys_comes_back_from_its_png(lab):
    before = lab.rows("Input")
    lab.click("Export Input")
    png = lab.download("Download .png").read_bytes()
    lab.click("Close", "Clear")
    lab.open(("input.png", png))
    lab.click("Use as input")
    expect(lab.dialog).to_have_count(0)
    assert lab.rows("Input") == before


def test_pairs_come_in_as_pairs_and_none_is_lost(lab):
    def pairs():
        return [(pair["name"], pair["a"], pair["b"]) for pair in lab.saved()["bam"]["pairs"]]

    def paste(text, how, use):
        lab.paste(text)
        lab.set("Use as", how)
        lab.click(use)

    lab.click("BAM")
    lab.paste("a\n#.\n.#\nA\n###\n#..\nb\n##\n..\nB\n#.#\n.#.")
    lab.click("Replace pairs")
    paste("..#\n###", "b", "Replace layer b")
    paste("c\n.#\n.#", "a", "Add to layer a")
    paste(".##\n##.", "b", "Add to layer b")
    assert pairs() == [
        ("a→A", ["#.", ".#"], ["..#", "###"]),
        ("b→B", ["##", ".."], ["#.#", ".#."]),
        ("c", [".#", ".#"], [".##", "##."]),
    ]
    paste("#.#\n.#.", "b", "Use as cue b")
    assert lab.rows("Cue b") == ["#.#", ".#."]


def test_other_formats_and_only_a_workbook_fetches_its_pack(new_page, site):
    page = new_page()
    page.goto(site.lab)
    lab, grey = Lab(page), Image.fromarray(np.uint8(255 * (signs(FONT["F"]) < 0)))
    files = [("letters.json", b'{"F": [[1, 0], [1, 1]]}')]
    for kind in "bmp", "gif", "webp":
        grey.save(file := BytesIO(), kind, lossless=True)
        files.append((f"F.{kind}", file.getvalue()))
    np.savez(file := BytesIO(), F=signs(FONT["F"]))
    files.append(("letters.npz", file.getvalue()))
    book = Workbook()
    for row in [["F"], *([1 if c == "#" else None for c in row] for row in FONT["F"])]:
        book.active.append(row)
    book.save(file := BytesIO())
    for name, data in [*files, ("book.xlsx", file.getvalue())]:
        assert not [path for path in site.log if "sheets" in path]
        lab.open((name, data))
        lab.click("Replace patterns")
        (found,) = lab.saved()["patterns"]
        assert (found["name"], found["rows"]) == (
            "F",
            ["#.", "##"] if "json" in name else FONT["F"],
        )


def test_images_in_train_and_test_folders_can_be_made_smaller_later(lab):
    with ZipFile(archive := BytesIO(), "w") as writing:
        for role, label, n in product(["train", "test"], "LT", range(3)):
            grey = np.where(signs(FONT[label]) > 0, 9 * n + len(role), 255).astype(np.uint8)
            Image.fromarray(grey.repeat(4, 0).repeat(4, 1)).save(file := BytesIO(), "png")
            if n or role == "train":
                writing.writestr(f"set/{role}/{label}/{n}.png", file.getvalue())
    lab.open(("set.zip", archive.getvalue()))
    expect(lab.dialog).to_contain_text("6 images for training and 4 for testing.")
    lab.click("Done", "Images and labels…")
    expect(lab.dialog).to_contain_text("10 images at 20×28")
    lab.set("Longest side", 7)
    expect(lab.dialog).to_contain_text("10 images at 5×7")
    lab.click("Done", "Train")
    lab.says("100% of test images")
