"""Words for units: the usual name of one, and suggestions for a spelling that is none."""

from typing import Final

from numunits.lexicon.algebra import name_terms
from numunits.lexicon.facts import NEVER, Facts
from numunits.lexicon.unit import Unit
from numunits.loading.rulebook import Rulebook
from numunits.threads import LOCK

_POWER_RULES: Final = {2: "units.square-before", 3: "units.cube-before"}
_MAX_SHOWN: Final = 40  # characters of the user's text in a message


def spell_unit(unit: Unit, lang: str, plural: bool, facts: Facts, rules: Rulebook) -> str:
    """The unit in words, or its name where the tables have no words for it."""
    chinese = lang.startswith("zh")
    terms = name_terms(unit.name)
    above = len([power for _, power in terms if power > 0])
    words: list[str] = []
    for index, (unit_id, power) in enumerate(terms):
        word = _usual_word(unit_id, 2 if chinese else int(plural and index == above - 1), facts)
        if not word or abs(power) > 3:
            return unit.name
        if power < 0:
            words.append(_first_phrase(rules, "units.per", chinese))
        if abs(power) > 1:
            words.append(_first_phrase(rules, _POWER_RULES[abs(power)], chinese))
        words.append(word)
    return ("" if chinese else " ").join(words)


def ladder_id(name: str, facts: Facts) -> str:
    """A ladder unit's id without its system: chi for chi_han. Any other id stays as it is."""
    for system in facts.systems:
        if name.endswith(f"_{system}") and name[: -len(system) - 1] in facts.ladders:
            return name[: -len(system) - 1]
    return name


def close_spellings(written: str, facts: Facts) -> list[str]:
    with LOCK:
        from difflib import get_close_matches

    known = [key for entries in (facts.words, facts.symbols) for key, entry in entries.items() if NEVER not in entry]
    other_case = [key for key in known if key.lower() == written.lower()]
    return list(dict.fromkeys(other_case + get_close_matches(written[:_MAX_SHOWN].lower(), known, 3, 0.75)))[:3]


def unknown_unit_message(written: str, facts: Facts) -> str:
    if not written:
        return "no unit was given"
    shown = written if len(written) <= _MAX_SHOWN else written[:_MAX_SHOWN] + "…"
    close = [repr(spelling) for spelling in close_spellings(written, facts)]
    return f"unknown unit {shown!r}" + (f"; did you mean {' or '.join(close)}?" if close else "")


def _usual_word(unit_id: str, column: int, facts: Facts) -> str:
    for name in (ladder_id(unit_id, facts), unit_id, unit_id.removeprefix("delta_")):
        if name in facts.usual:
            words = facts.usual[name].split("\t")
            return words[column] or (words[2] if name in facts.ladders else "")
    return ""


def _first_phrase(rules: Rulebook, rule: str, chinese: bool) -> str:
    return next(phrase for phrase in rules.phrases(rule) if phrase.isascii() != chinese)
