"""Days and weeks. Times are seconds since 1970, and the calendar is UTC's."""

MINUTE, HOUR, DAY = 60, 3600, 86400
_THURSDAY = 3
"""The weekday on which 1970 began."""


def day_of(at: int) -> int:
    return at // DAY


def next_day(at: int) -> int:
    return (day_of(at) + 1) * DAY


def week_of(at: int) -> int:
    """Weeks begin on Monday. The first is 1."""
    return (day_of(at) + _THURSDAY) // 7 + 1


def week_start(week: int) -> int:
    return ((week - 1) * 7 - _THURSDAY) * DAY
