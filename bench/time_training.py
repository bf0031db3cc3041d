"""Training against ConvNetJS and TensorFlow.js, the cost of the live plots, and memory."""

import base64
import json
from io import BytesIO
from zipfile import ZipFile

import numpy as np

from hebblab.files.imageset import ImageSet, Index
from rig import Rig, in_pyodide, report


def images_lesson(count: int, shape: tuple[int, int], classes: int, **settings: object) -> str:
    """Noise, with one picture under two labels so that training runs to its epoch limit."""
    images = np.random.default_rng().integers(0, 256, (count, *shape), dtype=np.uint8)
    images[1:8] = images[0]
    index = Index([f"{n % classes}/{n}.pgm" for n in range(count)], {}, [])
    packed = base64.b64encode(ImageSet(images, index).to_bytes()).decode()
    perceptron = {"data": "files", "images": packed, **settings}
    return json.dumps({"hebblab": 1, "model": "perceptron", "perceptron": perceptron})


def measure(rig: Rig) -> None:
    with rig.lab() as page:
        rivals = page.context.browser.new_page()
        rivals.goto(rig.server.url + "rivals.html")
        for hidden, classes, batch in (3, 4, 16), (32, 10, 16), (3, 4, 1), (32, 10, 1):
            ours = in_pyodide(page, "training", f"images_per_second({hidden}, {classes}, {batch})")
            convnet, tensorflow = (
                rivals.evaluate(f"task => {name}Speed(task)", [hidden, classes, batch])
                for name in ("convnet", "tensorflow")
            )
            ratio = ours / max(convnet, tensorflow)
            rivals_text = f"ConvNetJS {convnet:,.0f}, TensorFlow.js {tensorflow:,.0f}"
            figure = f"{ours:,.0f} images/s, {rivals_text}, {ratio:.1f}×"
            report(
                f"960-{hidden}-{classes}, batch {batch}",
                figure,
                "5×",
                ratio >= 5 if batch > 1 else None,
            )
            if batch > 1:
                most = in_pyodide(page, "training", f"ceiling({hidden}, {batch})")
                report("  the two products alone", f"{most:,.0f} images/s")
                epochs = round(4 * ours / 640)
                lesson = images_lesson(
                    800, (30, 32), classes, hidden=hidden, epochs=epochs, test_share=0.2
                )
                page.evaluate("text => timeLoad(text)", lesson)
                live = max(
                    640_000 * epochs / page.evaluate("label => timeClick(label)", label)
                    for label in ("Train", "Train again")
                )
                report(
                    "  with live plots",
                    f"{live:,.0f} images/s, {1 - live / ours:.0%} less",
                    "20%",
                    live >= 0.8 * ours,
                )

    archive = BytesIO()
    with ZipFile(archive, "w") as photos:
        for n in range(100):
            photos.writestr(
                f"{n % 10}/{n}.pgm", b"P5 500 500 255\n" + np.random.default_rng().bytes(250_000)
            )
    (rig.folder / "photos.zip").write_bytes(archive.getvalue())
    with rig.lab() as page:
        page.get_by_role("button", name="File").click()
        page.locator("dialog input[type=file]").set_input_files(rig.folder / "photos.zip")
        page.get_by_label("Share held out").fill("0")
        page.get_by_role("button", name="Done").click()
        page.get_by_role("button", name="Train", exact=True).hover()
        page.get_by_text("Untrained").wait_for()
        page.wait_for_timeout(3000)
        took = page.evaluate("timeClick('Train')") / 1000
        page.wait_for_timeout(1000)
        heap = page.evaluate("heapMegabytes()")
    report(
        "100 images of 500×500, 32 hidden",
        f"{took:.1f} s, heap {heap:.0f} MB",
        "500 MB",
        heap < 500,
    )
