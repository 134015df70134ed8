"""Looking at a GIF."""

from io import BytesIO

from PIL import Image, ImageSequence


def pixels(png):
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")


def opened(gif):
    return Image.open(BytesIO(gif), formats=["GIF"])


def frames(gif):
    """Each as it is shown, with the milliseconds that it stays."""
    for frame in ImageSequence.Iterator(opened(gif)):
        yield frame.convert("RGB"), frame.info["duration"]


def last_frame(gif):
    image = opened(gif)
    image.seek(image.n_frames - 1)
    return image.convert("RGB")
