"""Users' names, as files can hold them."""

import re


def one_line(name: str) -> str:
    """Without the characters that would end a line, or that XML or UTF-8 cannot hold."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+", " ", name).strip()
