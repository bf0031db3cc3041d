"""Telling a file's format from its bytes, and sending it to its reader."""

import zlib
from io import BytesIO

from hebblab import limits
from hebblab.core.arrays import Array, Shape
from hebblab.files import stamp
from hebblab.files.readers import idx, netpbm, npy, photo, text, workbook
from hebblab.files.readers.account import Account, Block

# Formats that nothing here can read: how each begins, from which byte, and what to do about it.
CONVERT = [
    (
        (b"ftyphei", b"ftyphev", b"ftypmif1"),
        4,
        "This is a HEIC photo. Export it as JPEG, or set the camera's format to Most Compatible.",
    ),
    ((b"ftypavif",), 4, "This is an AVIF picture. Save it as PNG or JPEG."),
    (
        (b"MATLAB 5", b"MATLAB 7"),
        0,
        "This is a .mat file. In MATLAB, run writematrix(P, 'P.csv'), and open that.",
    ),
    ((b"\xd0\xcf\x11\xe0",), 0, "This is an old Office file. Save it as .xlsx, CSV or plain text."),
    ((b"{\\rtf",), 0, "This is rich text. Save it as plain text, or copy and paste the pictures."),
    ((b"%PDF",), 0, "This is a PDF. Copy the pictures' text out of it, and paste that."),
]


def check_file_size(size: int) -> None:
    if size == 0:
        raise ValueError("The file is empty.")
    if size > limits.FILE_BYTES:
        raise ValueError(f"The file has {size:,} bytes, and the limit is {limits.FILE_BYTES:,}.")


def check_readable(data: bytes) -> None:
    for starts, at, advice in CONVERT:
        if data.startswith(starts, at):
            raise ValueError(advice)


def is_image(data: bytes) -> bool:
    return photo.matches(data) or netpbm.matches(data)


def exported_picture(data: bytes, shape: Shape | None, transpose: bool) -> Array | None:
    """The exact ink in a PNG of ours, unless another size is wanted."""
    if (picture := stamp.picture_in(data)) is None:
        return None
    picture = picture.T if transpose else picture
    return picture if shape in (None, picture.shape) else None


def stated_shape(data: bytes) -> Shape | None:
    """An image's rows and columns, if its header is enough to tell."""
    if netpbm.has_magic(data):
        _, width, height, _, _ = netpbm.parts(data)
        photo.check_pixels(width, height)
        return height, width
    if not photo.matches(data) or data.startswith(photo.TIFF):
        return None
    photo.check(data)
    width, height, _ = photo.header(data)
    return abs(height), width


def unpacked(data: bytes) -> bytes:
    """MNIST, for one, is handed out gzipped."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    inflater = zlib.decompressobj(wbits=31)
    try:
        data = inflater.decompress(data, limits.FILE_BYTES + 1)
    except zlib.error:
        data = b""
    if len(data) > limits.FILE_BYTES:
        raise ValueError(f"The file unpacks to more than {limits.FILE_BYTES:,} bytes.")
    if not inflater.eof:
        raise ValueError("The file is cut short or damaged.")
    return data


def blocks(data: bytes, account: Account) -> list[Block]:
    """The matrices in any file that is not an image."""
    check_readable(data := unpacked(data))
    if npy.matches(data):
        if stated := text.SCALE.search(data[-40:].decode("latin-1")):
            account.scale = int(stated[1]), int(stated[2])
        return npy.blocks(npy.read_npy(BytesIO(data), len(data)))
    if idx.matches(data):
        if (stack := idx.decode(data)).ndim == 1:
            raise ValueError("This idx file has only labels. Open the one with the images.")
        account.scale = 0, 255
        return npy.blocks(stack)
    if not data.startswith(b"PK\3\4"):
        return text.blocks(text.to_text(data), account)
    if b"xl/workbook" in data:
        return text.blocks(workbook.to_text(data), account)
    if b".npy" not in data:
        raise ValueError("This is neither .xlsx nor .npz. Save it as .xlsx, CSV or plain text.")
    return npy.named_blocks(npy.read_npz(BytesIO(data)))
