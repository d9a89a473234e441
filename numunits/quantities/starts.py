"""Where a quantity could begin, as patterns built from the tables."""

import re
from collections.abc import Iterable
from typing import Final

from numunits.numerals import kinds
from numunits.numerals.figures import DIGIT_CHARS, VULGAR_CHARS
from numunits.quantities.markup import MARKUP_STARTS
from numunits.quantities.operand import OperandReader

_WORDS_A_MATCH: Final = 200  # bounds the memory that `re` keeps for backtracking
_AFTER_ARTICLE: Final = (kinds.HUNDRED, kinds.GROUP, kinds.HALF, kinds.QUARTER, kinds.TENS)


class Starts:
    def __init__(self, operands: OperandReader) -> None:
        self._vocabulary = operands.numerals.vocabulary
        self._rules = operands.rules
        self._prefix_source = operands.lexicon.prefix_source
        self._english = self._vocabulary.english_starts()
        self._chinese = self._vocabulary.chinese_starts()
        if operands.classical:
            self._chinese += sorted(operands.parts.part_word_starts)
        prefixes = list(operands.lexicon.facts.before)
        self._latin_prefixes = [prefix for prefix in prefixes if prefix[0].isascii() and prefix[0].isalpha()]
        self._signs = [prefix[0] for prefix in prefixes if prefix not in self._latin_prefixes]
        leading = [re.split(r"[^A-Za-z]", prefix)[0].lower() for prefix in self._latin_prefixes]
        self.words = frozenset(self._english + leading)
        self.chars = frozenset([*DIGIT_CHARS[10:], *VULGAR_CHARS, *self._chinese, *self._signs])

    def source(self) -> str:
        """A pattern for the start of any numeral or prefix."""
        chars = _listed([DIGIT_CHARS, VULGAR_CHARS, *self._chinese])
        return rf"[{chars}]|\.(?=\d)|(?<![A-Za-z])(?i:{_either(self._english)})(?![A-Za-z])|{self._prefix_source}"

    def spelled_pattern(self) -> re.Pattern[str]:
        """Matches in any text that has a numeral other than plain digits. The 千 of 5千克 is none."""
        words = self._vocabulary.words
        thousands = _listed([char for char in self._chinese if char in words and words[char].value == 1000])
        endings = _listed(self._vocabulary.spellings((kinds.DOZEN, kinds.YOU)))  # count only after a digit
        chars = _listed([DIGIT_CHARS[10:], *self._vocabulary.spellings((kinds.MYRIAD,)), *self._chinese])
        units = _either(self._rules.phrases("quantities.after-kilo"))
        return re.compile(rf"[A-Za-z{chars}{endings}](?<![^\d ][{endings}])(?:(?<![{thousands}])|(?!{units}))")

    def prose_pattern(self) -> re.Pattern[str]:
        """Matches the prose up to the next possible start. Taking a word at a time is faster than a search."""
        stops = _listed([DIGIT_CHARS, VULGAR_CHARS, *self._chinese, *self._signs, *MARKUP_STARTS])
        filler = f"[^A-Za-z{stops}]*+"
        idle = "|".join([f"{re.escape(first)}(?!{rest})" for first, rest in MARKUP_STARTS.items() if rest])
        word = f"(?!(?<![A-Za-z])(?:{self._opening_words()}))[A-Za-z]++"
        return re.compile(f"{filler}(?:(?:{word}|{idle}){filler}){{0,{_WORDS_A_MATCH}}}")

    def _opening_words(self) -> str:
        articles = self._vocabulary.spellings((kinds.ARTICLE,))
        rests: dict[str, list[str]] = {}
        for word in self._english:
            if word not in articles:
                rests.setdefault(word[0], []).extend([word[1:], word[1:].upper()])
        numbers = "|".join([f"[{first}{first.upper()}]{_either(rest)}" for first, rest in rests.items()])
        prefixes = rf"(?=[{_listed([prefix[0] for prefix in self._latin_prefixes])}]){_either(self._latin_prefixes)}"
        return rf"(?:{numbers})(?![A-Za-z])|{self._counting_article(articles)}|{prefixes} ?\d"

    def _counting_article(self, articles: list[str]) -> str:
        """An article counts only before a number word ("a dozen", "a fifth"), or in "an hour and a half"."""
        vocabulary = self._vocabulary
        endings = [text[-2:] for text, word in vocabulary.words.items() if word.rank or word.kind == kinds.SCALE]
        article = _either(articles + [word.capitalize() for word in articles])
        counted, joiner = _either(vocabulary.spellings(_AFTER_ARTICLE)), _either(vocabulary.spellings((kinds.AND,)))
        return f"{article}[ -](?:{counted}|[a-z]++(?:(?<={_either(endings)})| {joiner} ))"


def _listed(chars: Iterable[str]) -> str:
    """The inside of a character class."""
    return re.escape("".join(sorted(set("".join(chars)))))


def _either(options: Iterable[str]) -> str:
    longest_first = sorted(set(options), key=lambda text: (-len(text), text))
    return f"(?:{'|'.join([re.escape(option) for option in longest_first])})"
