"""Where a quantity could begin."""

import re
from collections.abc import Iterable

from numunits.numerals import kinds
from numunits.numerals.figures import DIGIT_CHARS, VULGAR_CHARS
from numunits.quantities.operand import OperandReader


class Starts:
    def __init__(self, operands: OperandReader) -> None:
        vocabulary = operands.numerals.vocabulary
        prefixes = list(operands.lexicon.facts.before)
        self._vocabulary = vocabulary
        self._prefixes = prefixes
        self._prefix_source = operands.lexicon.prefix_source
        self._kilo_units = operands.rules.phrases("quantities.after-kilo")
        self._english = vocabulary.english_starts()
        self._chinese = vocabulary.chinese_starts() + sorted(
            operands.parts.part_word_starts if operands.classical else ()
        )
        leading = [re.split(r"[^A-Za-z]", prefix)[0].lower() for prefix in prefixes]
        self.words = frozenset(self._english + [word for word in leading if word])
        signs = [prefix[0] for prefix in prefixes if not _is_latin(prefix[0])]
        self.chars = frozenset([*DIGIT_CHARS[10:], *VULGAR_CHARS, *self._chinese, *signs])

    def source(self) -> str:
        """A pattern for the start of any numeral or prefix."""
        words = "|".join(sorted(self._english, key=len, reverse=True))
        chars = _any_of([DIGIT_CHARS, VULGAR_CHARS, *self._chinese])
        return rf"{chars}|\.(?=\d)|(?<![A-Za-z])(?i:{words})(?![A-Za-z])|{self._prefix_source}"

    def spelled_pattern(self) -> re.Pattern[str]:
        """Matches in any text that has a numeral other than plain digits. A lone 千 before 克 is none."""
        thousands = [
            char
            for char in self._chinese
            if char in self._vocabulary.words and self._vocabulary.words[char].value == 1000
        ]
        chars = _any_of(
            [DIGIT_CHARS[10:], *self._vocabulary.spellings((kinds.MYRIAD, kinds.DOZEN, kinds.YOU)), *self._chinese]
        )
        return re.compile(rf"[A-Za-z{chars[1:]}(?:(?<!{_any_of(thousands)})|(?!{_either(self._kilo_units)}))")

    def prose_pattern(self, markup: dict[str, str]) -> re.Pattern[str]:
        """The same for searching prose, where `markup` gives more first characters and what must follow each.

        It opens with a single character class, which lets `re` run over prose several times faster.
        """
        articles = self._vocabulary.spellings((kinds.ARTICLE,))
        words = [word for word in self._english if word not in articles]
        latin = [prefix for prefix in self._prefixes if _is_latin(prefix[0])]
        firsts = [word[0] for word in words + articles] + [word[0].upper() for word in words + articles]
        sure = [DIGIT_CHARS, VULGAR_CHARS, *self._chinese]
        sure += [prefix[0] for prefix in self._prefixes if not _is_latin(prefix[0]) and prefix[0] not in markup]
        rests = _either([word[1:] for word in words] + [word[1:].upper() for word in words])
        after_article = self._vocabulary.spellings((kinds.AND,))
        # An article counts only before a number word ("a dozen", "a fifth"), or in "an hour and a half".
        counted = (kinds.HUNDRED, kinds.GROUP, kinds.HALF, kinds.QUARTER, kinds.TENS)
        endings = {
            word[-2:] for word, meaning in self._vocabulary.words.items() if meaning.rank or meaning.kind == kinds.SCALE
        }
        article = (
            rf"(?<={_any_of([word[0] + word[0].upper() for word in articles])}){_either([word[1:] for word in articles])}"
            rf"[ -](?:{_either(self._vocabulary.spellings(counted))}|[a-z]++(?:(?<={_either(endings)})| {_either(after_article)} ))"
        )
        at_word = rf"(?<![A-Za-z].)(?:{rests}(?![A-Za-z])|{article}|{_either([prefix[1:] for prefix in latin])} ?\d)"
        marked = "|".join([rf"(?<={re.escape(first)}){rest}" for first, rest in markup.items()])
        opening = _any_of([*sure, *firsts, *[prefix[0] for prefix in latin], *markup])
        return re.compile(
            rf"{opening}(?:(?<=[A-Za-z]){at_word}|(?<![A-Za-z])(?:(?<={_any_of(sure)})|{marked}))", re.DOTALL
        )


def _is_latin(char: str) -> bool:
    return char.isascii() and char.isalpha()


def _any_of(chars: Iterable[str]) -> str:
    return f"[{re.escape(''.join(sorted(set(''.join(chars)))))}]"


def _either(options: Iterable[str]) -> str:
    return (
        f"(?:{'|'.join([re.escape(option) for option in sorted(set(options), key=lambda text: (-len(text), text))])})"
    )
