"""Notation as a player would type it in their own language."""

from pbem.i18n import _


def in_own_words(notation: object) -> str:
    """Steps are alike in every language, but `pass`, `keep` and `home all` are words."""
    words = {"pass": _("pass"), "keep": _("keep"), "home": _("home"), "all": _("all")}
    words |= {"ask": _("ask"), "sensible": _("sensible")}
    return " ".join(words.get(word, word) for word in str(notation).split())
