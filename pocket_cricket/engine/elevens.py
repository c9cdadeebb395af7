"""The made-up elevens that Lions and Roos field until somebody picks others."""

ELEVENS = {
    "lions": (
        "Roary",
        "Leo",
        "Paws",
        "Pounce",
        "Growler",
        "Tawny",
        "Claws",
        "Cubby",
        "Purrcy",
        "Fluffy",
        "Snoozer",
    ),
    "roos": (
        "Joey",
        "Hoppy",
        "Boomer",
        "Matilda",
        "Boing",
        "Pouch",
        "Springs",
        "Wally",
        "Jumper",
        "Bigfoot",
        "Dozy",
    ),
}


def made_up_eleven(side_name: str) -> tuple[str, ...]:
    return ELEVENS.get(side_name.casefold(), ())
