"""Whatever goes wrong, there is a message, a way on, and no lost work."""

import threading

import pytest
from playwright.sync_api import expect

from driver import BAR


def test_strokes_made_while_python_loads_are_answered(visit, site):
    gate = threading.Event()
    site.faults["wasm-"] = lambda request: (
        gate.wait(30),
        request.copyfile(request.send_head(), request.wfile),
    )
    lab = visit()
    expect(lab.page.get_by_role("progressbar")).to_be_visible()
    lab.click("Copy X to the input")
    lab.stroke("Input", (3, 0))
    gate.set()
    lab.says("Recalled X.")


def cut_off(request):
    data = request.send_head().read()
    request.wfile.write(data[: len(data) // 2])


def corrupt(request):
    data = bytearray(request.send_head().read())
    data[len(data) // 2] ^= 1
    request.wfile.write(data)


@pytest.mark.parametrize(
    ("file", "fault", "message"),
    [
        ("wasm-", lambda request: request.send_error(404), "answered 404"),
        ("wasm-", corrupt, "damaged"),
        ("core-", cut_off, "cut short"),
        ("worker-", lambda request: request.connection.close(), "could not be fetched"),
    ],
)
def test_a_bad_runtime_file(visit, site, file, fault, message):
    site.faults[file] = fault
    lab = visit()
    expect(lab.notice).to_contain_text(message)
    lab.draw_bar()
    site.faults.clear()
    lab.click("Retry")
    assert lab.ready().rows("Input") == BAR
    expect(lab.notice).to_have_count(0)


def test_a_later_pack_fails(lab, site):
    site.faults["models-"] = cut_off
    lab.click("Hopfield")
    expect(lab.notice).to_contain_text("models-")
    site.faults.clear()
    lab.click("Retry")
    lab.says("Recalled R.")


def kill_and_retry(lab):
    lab.page.evaluate("workers.at(-1).terminate()")
    expect(lab.notice).to_contain_text("not answering")
    lab.click("Retry")


def test_the_worker_dies_during_recall(lab):
    lesson = {
        "hebblab": 1,
        "model": "hopfield",
        "patterns": [{"rows": ["#." * 200] * 400}],
        "hopfield": {"temperature": 0.1, "max_sweeps": 100},
    }
    lab.element.evaluate("(lab, lesson) => void lab.load(lesson)", lesson)
    expect(lab.button("Stop")).to_be_visible()
    kill_and_retry(lab)
    lab.says("(100 sweeps)")


def test_the_worker_dies_during_an_experiment(lab):
    lesson = {"hebblab": 1, "model": "experiments", "experiments": {"trials": 80}}
    whole = lab.load(lesson)["table"]
    lab.click("Run again")
    lab.says("Running")
    kill_and_retry(lab)
    lab.says("Done")
    assert lab.exported("Final overlap").splitlines()[-1].split(",")[2] == str(whole[-1][2])


def test_the_worker_dies_during_training(lab):
    lab.element.evaluate(
        "lab => void lab.load({hebblab: 1, model: 'perceptron', "
        "perceptron: {hidden: 1, epochs: 9999}})"
    )
    expect(lab.button("Save network")).to_be_enabled()
    kill_and_retry(lab)
    lab.says("interrupted")
    lab.click("One epoch")
    lab.says("Paused after")
    assert int(lab.verdict.inner_text().split()[2].replace(",", "")) > 1
