"""Upgrades older saves, which hold each role's beliefs as a bare list, to beliefs by theory name."""

_IN_EACH_SCOPE = (
    "taste 3",
    "taste 30",
    "taste 300",
    "after theirs",
    "after two",
    "after three",
    "after mine",
    "after both",
    "step",
    "step from two ago",
    "step after step",
    "step after a match",
    "from mine",
    "from mine two ago",
    "by the over",
)


def by_name(batting: str, beliefs: list[float] | dict[str, float]) -> dict[str, float]:
    if isinstance(beliefs, dict):
        return beliefs
    role = {"True": "batting", "False": "bowling"}[batting]
    scoped = [f"{name} {scope}" for scope in ("always", role) for name in _IN_EACH_SCOPE]
    return dict(zip(["perfect", *scoped, f"mood {role}"], beliefs, strict=True))
