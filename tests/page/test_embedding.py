import re

import pytest
from playwright.sync_api import expect

from browsing import serving
from driver import Lab, letters
from facts import FONT, ROOT
from hebblab.export import export_file

CORS = {"Access-Control-Allow-Origin": "*"}


@pytest.fixture
def host(new_page, tmp_path):
    """Shows some HTML as a course page on another origin."""
    (tmp_path / "host").mkdir()
    with serving(tmp_path / "host") as server:

        def host(body):
            (tmp_path / "host" / "index.html").write_text(
                f"<!doctype html><meta charset=utf-8>{body}", "utf-8"
            )
            page = new_page()
            page.goto(server.url.replace("127.0.0.1", "localhost"))
            return page

        yield host


def test_five_elements_share_one_python_and_keep_their_own_work(lab, site, host):
    site.headers |= CORS
    lab.load(letters("AZ"))
    page = host(
        "<style>* { color: red !important; font-size: 40px; letter-spacing: 9px }</style>"
        "<p class=note>Text</p>" + "".join(f"<div>{lab.share('element')}</div>" for _ in range(5))
    )
    labs = [Lab(page, page.locator("body > div").nth(n)) for n in range(5)]
    labs[0].says("Recalled A.")
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"]
    expect(labs[4].verdict).to_have_count(0)  # too far down to have started
    expect(labs[0].verdict).to_have_css("color", "rgb(28, 32, 40)")
    expect(labs[0].verdict).to_have_css("letter-spacing", "normal")
    expect(page.locator("body > .note")).to_have_css("font-size", "40px")
    labs[1].element.scroll_into_view_if_needed()
    labs[1].click("Copy Z to the input")
    page.reload()
    for one, name in zip(labs, "AZAAA", strict=True):
        one.element.scroll_into_view_if_needed()
        one.says(f"Recalled {name}.")
    assert page.evaluate("workers.length") == 1


def test_a_paste_goes_to_the_lab_that_has_the_focus(site, host):
    site.headers |= CORS
    page = host(f'<script src="{site.lab}hebb-lab.js"></script><hebb-lab></hebb-lab>')
    lab = Lab(page).ready()
    lab.canvas("Input").focus()
    lab.paste("\n".join(FONT["X"]))
    lab.click("Use as input")
    lab.says("Recalled X.")


def test_the_element_follows_its_container_and_theme(site, host):
    site.headers |= CORS
    page = host(
        f'<script src="{site.lab}hebb-lab.js"></script><div style="width: 340px">'
        f'<hebb-lab theme=dark src="{site.lab}lessons/6-both-ways.json"></hebb-lab></div>'
    )
    Lab(page).says("Recalled a→A.")
    assert page.locator(".root").evaluate("root => root.scrollWidth") == 340
    expect(page.locator(".root")).to_have_css("background-color", "rgb(22, 24, 28)")


def test_the_whole_applet_fits_700_by_420_and_reports_its_height(lab, host):
    snippet = lab.share("iframe").replace('width="100%"', 'width="700"')
    page = host(f"<script>onmessage = e => window.heard = e.data</script>{snippet}")
    framed = Lab(page, page.frame_locator("iframe"))
    framed.says("Recalled R.")
    assert framed.element.evaluate("() => document.documentElement.scrollHeight") <= 420
    framed.unfold("How it works")
    page.wait_for_function("heard.subject === 'lti.frameResize' && heard.height > 700")


def test_two_frames_of_one_lesson_keep_their_own_work(site, visit):
    (site.folder / "index.html").write_text('<iframe src="lab/" width=620 height=500></iframe>' * 2)
    page = visit(site.url + "course/").page
    first, second = (Lab(page, page.frame_locator(f"iframe >> nth={n}")) for n in range(2))
    first.click("Copy X to the input")
    first.says("Recalled X.")
    page.reload()
    first.says("Recalled X.")
    second.says("Recalled R.")


@pytest.mark.parametrize("single", [False, True])
def test_a_sandboxed_frame(site, host, single):
    if single:
        export_file(site.folder / "lab" / "one.html", None)
    else:
        site.headers |= CORS
    page = host(
        f'<iframe sandbox="allow-scripts" src="{site.lab}{"one.html" * single}" '
        "width=900 height=700></iframe>"
    )
    framed = Lab(page, page.frame_locator("iframe"))
    framed.click("Copy T to the input", "Hopfield")
    assert framed.rows("State") == FONT["T"]


def test_a_host_that_makes_starting_impossible_is_named(site, host, visit):
    page = host(
        f'<iframe sandbox="allow-scripts" src="{site.lab}"></iframe>'
        f'<iframe sandbox src="{site.lab}"></iframe>'
        f'<script src="{site.lab}hebb-lab.js"></script><hebb-lab></hebb-lab>'
    )
    expect(page.frame_locator("iframe >> nth=0").locator(".notice")).to_contain_text(
        "allow-same-origin"
    )
    assert page.frames[2].evaluate("document.body.innerText").endswith("allow-scripts.")
    expect(page.locator(".notice")).to_contain_text("Access-Control-Allow-Origin")
    for policy in (
        "worker-src 'self'",
        "script-src 'self'",
        "script-src 'self'; worker-src data:",
    ):
        site.headers["Content-Security-Policy"] = policy
        expect(visit().notice).to_contain_text("Content-Security-Policy")


def test_the_documented_policy_is_enough(site, visit):
    guide = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    site.headers["Content-Security-Policy"] = " ".join(
        re.search(r"```csp\n(.*?)```", guide, re.S)[1].split()
    )
    lab = visit()
    lab.click("Perceptron")
    lab.says("Reached the goal")
    expect(lab.run("print(np.fft.fft([1, 1]).real)")).to_have_text("[2. 0.]")
    expect(lab.page.locator(".cm-editor")).to_have_css("display", "flex")


def test_the_documented_html_and_script_run(site, visit):
    guide = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    (site.folder / "page.html").write_text(
        "".join(re.findall(r"```html\n(.*?)```", guide, re.S)), "utf-8"
    )
    lab = visit(site.url + "course/page.html")
    expect(lab.page.locator("output")).to_have_text("### .#. .#.")
