"""Pictures and numbers coming into the page, and going out of it."""

import re
from collections.abc import Generator
from pathlib import PurePosixPath
from typing import Any, Literal, TypedDict

from hebblab import limits
from hebblab.bridge.exchange import Decode
from hebblab.core.arrays import Array, Shape
from hebblab.core.attachment import Attachment
from hebblab.core.ink import grey_ink, ink, on_or_off
from hebblab.core.messages import Picture, Table, operation
from hebblab.export import single_file
from hebblab.files import writers
from hebblab.files.readers import decode_image, formats, image_to_ink, names_of, photo
from hebblab.files.readers.account import Account, Ambiguous, Answer, Question
from hebblab.files.readers.layout import check_stack
from hebblab.files.readers.names import unique
from hebblab.files.readers.patterns import Found, pictures_in

LINES_SHOWN, CHARACTERS_SHOWN, PICTURES_SHOWN = 2_000, 120, 4
QUICK_BYTES = 1_000_000  # a larger file is not read once more for each answer


def brightness(data: bytes) -> Generator[Decode, Any, Array]:
    if not photo.matches(data):
        return decode_image(data, photo.ENOUGH)
    photo.check(data)
    rgba = yield Decode(data)
    if rgba is None and data.startswith(photo.TIFF):
        raise ValueError("This browser can't read TIFF. Save the picture as PNG.")
    if rgba is None:
        raise ValueError("The picture is damaged.")
    return photo.on_paper(rgba)


class FoundPicture(TypedDict):
    name: str
    rows: Picture
    file: int


class FileLine(TypedDict):
    number: int
    text: str
    role: Literal["pixels", "name", "aside", "wrong", "unread"]


class FileAccount(TypedDict):
    name: str
    lines: list[FileLine]  # the first ones that are not blank, or those around a wrong one
    counts: dict[str, int]  # of all its lines, by role


class OneReading(TypedDict):
    answer: str | int | bool
    meaning: str
    pictures: list[Picture]  # the first few
    count: int


class OpenQuestion(TypedDict):
    argument: str
    text: str
    readings: list[OneReading]


class Preview(TypedDict):
    pictures: list[FoundPicture]  # none while a question has no answer, or there is a problem
    photos: bool
    accounts: list[FileAccount]
    questions: list[OpenQuestion]
    problem: str | None


@operation
def preview(
    files: list[tuple[str, Attachment]],
    shape: tuple[int, int] | None,
    fit: str,
    threshold: float,
    invert: bool,
    transpose: bool,
    greys: bool,
    answers: dict[str, str | int | bool],
    one_size: bool,
) -> Generator[Preview | Decode | None, Any, None]:
    """The pictures in some files. With `one_size`, photographs take the first picture's size."""
    if sum(file.size for _, file in files) > limits.UNPACKED_BYTES:
        raise ValueError(f"The files come to more than {limits.UNPACKED_BYTES:,} bytes.")
    seen = Preview(pictures=[], photos=False, accounts=[], questions=[], problem=None)
    pictures, given = seen["pictures"], tuple(shape) if shape else None
    for number, (name, file) in enumerate(files):
        account, data, problem = Account(given, answers), b"", None
        found: list[Found] = []
        try:
            formats.check_file_size(file.size)
            if (
                exact := formats.exported_picture(data := file.read(), given, transpose)
            ) is not None:
                found = [Found("", ink(exact), 0)]
            elif formats.is_image(data):
                grey, seen["photos"] = (yield from brightness(data)), True
                size = given or (pictures[0]["rows"].shape if pictures and one_size else None)
                dark = image_to_ink(grey.T if transpose else grey, size, fit, threshold)
                found = [Found("", grey_ink((1 - dark) / 2) if greys else ink(on_or_off(dark)), 0)]
            else:
                found = [f._replace(ink=ink(f.ink)) for f in pictures_in(data, account, transpose)]
            check_stack(len(pictures) + len(found), found[0].ink.shape)
        except Ambiguous as error:
            account.asked[error.question.argument] = error.question
        except ValueError as error:
            found, problem, seen["problem"] = [], str(error), f"{name}: {error}"
        if account.lines and len(seen["accounts"]) < 10:
            seen["accounts"].append(account_of(name, account, bool(found), problem))
        known = {question["argument"] for question in seen["questions"]}
        seen["questions"] += [
            with_readings(question, data, given, answers, transpose)
            for argument, question in account.asked.items()
            if argument not in known
        ]
        if not found:
            pictures.clear()
            break
        names = names_of(found, PurePosixPath(name).stem, len(pictures))
        pictures += [
            {"name": name, "rows": -picture.ink if invert else picture.ink, "file": number}
            for name, picture in zip(names, found, strict=True)
        ]
        yield None
    for picture, name in zip(pictures, unique(p["name"] for p in pictures), strict=True):
        picture["name"] = name
    yield seen


def account_of(name: str, account: Account, was_read: bool, problem: str | None) -> FileAccount:
    wrong = [int(number) for number in re.findall(r"\b[Ll]ine (\d+)", problem or "")][:1]
    listed: list[FileLine] = []
    counts: dict[str, int] = {}
    start = max(wrong, default=0) - LINES_SHOWN // 2
    for number, text in enumerate(account.lines, 1):
        if text.strip() or number in account.roles:
            role: Any = account.role(number) if was_read else "unread"
            role = "wrong" if number in wrong else role
            counts[role] = counts.get(role, 0) + 1
            if number >= start and len(listed) < LINES_SHOWN:
                cut = text[:CHARACTERS_SHOWN] + "…" * (len(text) > CHARACTERS_SHOWN)
                listed.append({"number": number, "text": cut, "role": role})
    return {"name": name, "lines": listed, "counts": counts}


def with_readings(
    question: Question, data: bytes, shape: Shape | None, answers: dict[str, Answer], turn: bool
) -> OpenQuestion:
    def read(answers: dict[str, Answer]) -> list[Found]:
        """To draw a reading, any further question gets its first answer."""
        try:
            return pictures_in(data, Account(shape, answers), turn)
        except Ambiguous as error:
            argument, _, options = error.question
            is_new = argument != question.argument
            return read(answers | {argument: next(iter(options))}) if is_new else []
        except ValueError:
            return []

    readings: list[OneReading] = []
    for answer, meaning in question.options.items():
        worth_it = len(data) <= QUICK_BYTES and question.argument != "first"
        found = read(answers | {question.argument: answer}) if worth_it else []
        first = [ink(picture.ink) for picture in found[:PICTURES_SHOWN]]
        readings.append(
            {"answer": answer, "meaning": meaning, "pictures": first, "count": len(found)}
        )
    return {"argument": question.argument, "text": question.text, "readings": readings}


@operation
def table(rows: Table) -> str:
    return writers.table_to_csv(rows)


@operation
def offline_page(page: str, script: str, assets: dict[str, Attachment], lesson: str) -> bytes:
    return single_file(page, script, {name: file.read() for name, file in assets.items()}, lesson)
