"""The rungs in which a system writes a compound: 斤 两 铢, feet and inches."""

from numunits.lexicon.facts import CHINESE_FAMILY
from numunits.lexicon.lexicon import Lexicon
from numunits.lexicon.unit import Unit, agree


def ladder_for(lexicon: Lexicon, unit: Unit) -> list[tuple[str, Unit]]:
    """The spellings and units from `unit` down, by tables/styles.tsv. Just `unit` if no style holds it."""
    style = lexicon.meanings.eras[0].style
    rows = [row for row in lexicon.facts.styles if row[0] in ("", style)]
    for _, *rungs in rows + [row for row in lexicon.facts.styles if row not in rows]:
        for index, spelling in enumerate(rungs):
            if any(_is_same(unit, meaning) for meaning in lexicon.unit(spelling)):
                return _descend(lexicon, [(spelling, unit)], rungs[index + 1 :])
    return [(lexicon.spell(unit, "zh" if unit.family == CHINESE_FAMILY else "en", True), unit)]


def _is_same(unit: Unit, meaning: Unit) -> bool:
    return unit.name == meaning.name or (
        unit.family == meaning.family and (unit.dimension, unit.factor) == (meaning.dimension, meaning.factor)
    )


def _descend(lexicon: Lexicon, ladder: list[tuple[str, Unit]], rungs: list[str]) -> list[tuple[str, Unit]]:
    assumes = ladder[0][1].assumes
    for spelling in rungs:
        above = ladder[-1][1]
        for meaning in lexicon.unit(spelling):
            both = agree(assumes, meaning.assumes)
            fits = meaning.dimension == above.dimension and meaning.factor < above.factor
            if both is not None and fits and (above.factor / meaning.factor).denominator == 1:
                ladder.append((spelling, meaning))
                assumes = both
                break
    return ladder
