"""Hands, as they are shown in hand cricket: fingers for 1 to 5, the thumb alone for 6, and a fist."""

from functools import cache

from PIL import Image, ImageDraw

SIZE = (24, 25)
FINGER_TOPS = (2, 0, 2, 5)  # from the first finger to the little one


@cache
def hand(number: int | None, mirrored: bool = False) -> Image.Image:
    image = Image.new("1", SIZE)
    pen = ImageDraw.Draw(image)
    raised = 0 if number is None or number == 6 else number
    for finger, top in enumerate(FINGER_TOPS):
        left = 7 + 4 * finger
        pen.rounded_rectangle((left, top if finger < raised else 10, left + 2, 18), 1, 1)
    pen.rounded_rectangle((7, 14, 21, 24), 3, 1)
    pen.rectangle((7, 13, 21, 17), 1)
    for finger in range(1, 4):
        pen.line((6 + 4 * finger, 10, 6 + 4 * finger, 12 if finger < raised else 15), 0)
    if number == 5:
        pen.polygon(((0, 11), (2, 10), (8, 17), (8, 22), (5, 19)), 1)
    elif number == 6:
        pen.rounded_rectangle((2, 2, 5, 18), 1, 1)
        pen.polygon(((2, 17), (8, 15), (9, 24), (5, 22)), 1)
    else:  # the thumb lies across the palm
        pen.rounded_rectangle((5, 15, 9, 22), 2, 1)
        pen.line(((8, 17), (14, 17), (15, 18), (14, 20), (11, 20)), 0)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else image
