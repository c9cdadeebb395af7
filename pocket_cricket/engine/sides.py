"""Who bats for a side until somebody picks a line-up."""

COUNTRIES = (
    *("England", "Australia", "India", "Pakistan", "Kiwis", "Proteas", "Windies"),
    *("Sri Lanka", "Bangladesh", "Afghanistan", "Ireland", "Zimbabwe"),
)
# No child is called any of these, and so none shares a record with one.
ELEVENS = {
    "lions": (
        "Roary",
        "Shaggy",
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
        "Skipper",
        "Hoppy",
        "Boomer",
        "Waltzer",
        "Boing",
        "Pouch",
        "Springs",
        "Wobbly",
        "Jumper",
        "Bigfoot",
        "Dozy",
    ),
}


def usual_line_up(side_name: str) -> tuple[str, ...]:
    """A side that is not plainly a team is one person, who bats under their own name."""
    name = side_name.casefold()
    is_a_team = name.startswith("the ") or name.endswith(" xi") or name in map(str.casefold, COUNTRIES)
    return ELEVENS.get(name, () if is_a_team else (side_name,))
