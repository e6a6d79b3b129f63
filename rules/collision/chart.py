"""The misfortune chart."""

DEGREES = range(1, 21)
BANDS = ("1-3", "4-6", "7-9", "10-12", "13-15", "16-18", "19-20")
LETHAL_IN_A_FIGHT = 13
LETHAL_ANYWHERE = 19


def band(degree: int) -> str:
    return BANDS[(degree - 1) // 3]


def is_lethal(degree: int, fight: bool) -> bool:
    return degree >= (LETHAL_IN_A_FIGHT if fight else LETHAL_ANYWHERE)
