"""Whole numbers in words. num2words and cn2an write each block, and the blocks are joined here, so none is too long."""

from functools import lru_cache
from typing import Final

from numunits.errors import NumeralError
from numunits.loading.folders import BUILT_IN
from numunits.loading.table import load_table

LANGUAGES: Final = ("en", "zh", "zh-Hant")
_ENGLISH_BLOCK: Final[int] = 10**303
# cn2an goes further, but drops the 零 of 一亿零一千.
_CHINESE_BLOCK: Final[int] = 10**8


class Speller:
    def __init__(self, lang: str, financial: bool) -> None:
        rows = load_table(BUILT_IN, "number-writing")
        self._texts = {row.text("role"): row.get(lang.lower()).replace("␣", " ") for row in rows}
        self._characters = {ord(pair[0]): pair[1] for pair in self.text("characters").split("|") if pair}
        self._english = lang == "en"
        self._financial = financial
        self._digits = [self._block(digit) for digit in range(10)]

    def text(self, role: str) -> str:
        return self._texts[role]

    def has(self, role: str) -> bool:
        return bool(self._texts[role])

    def fill(self, role: str, *words: str) -> str:
        return self._texts[role].format(*words)

    def counted(self, role: str, count: int) -> str:
        forms = self._texts[role].split("|")
        return forms[0 if count == 1 else -1].format(self.whole(count))

    def digits(self, digits: str) -> str:
        return self.text("space").join(self._digits[int(digit)] for digit in digits)

    def whole(self, number: int) -> str:
        return self._joined(number, ordinal=False)

    def ordinal(self, number: int) -> str:
        return self.fill("ordinal", self._joined(number, ordinal=self._english))

    def _joined(self, number: int, ordinal: bool) -> str:
        size = _ENGLISH_BLOCK if self._english else _CHINESE_BLOCK
        blocks: list[int] = []
        while number or not blocks:
            number, block = divmod(number, size)
            blocks.append(block)
        pieces = [self._block(blocks.pop(), ordinal and not blocks)]
        while blocks:
            block = blocks.pop()
            last = ordinal and not blocks
            pieces.append(self.text("largest-ordinal" if last and not block else "largest"))
            if block:
                pieces.append(self._block(block, last) if self._english else self._inner_chinese_block(block))
        return self.text("space").join(pieces)

    def _inner_chinese_block(self, block: int) -> str:
        words = self._block(block)
        ten = self.text("ten")
        if words.startswith(ten):
            words = self._digits[1] + words
        return words if block >= _CHINESE_BLOCK // 10 else self._digits[0] + words

    def _block(self, number: int, ordinal: bool = False) -> str:
        if self._english:
            from num2words import num2words

            words = num2words(number, lang="en", ordinal=ordinal).replace(",", "").split()
            return " ".join(word for word in words if word != self.text("dropped"))
        import cn2an

        return str(cn2an.an2cn(number, "up" if self._financial else "low")).translate(self._characters)


@lru_cache(maxsize=8)
def speller_for(lang: str, financial: bool) -> Speller:
    known = {name.lower(): name for name in LANGUAGES}
    name = known.get(str(lang).lower().replace("_", "-"))
    if name is None:
        raise NumeralError(f"unknown language {lang!r}; the languages are {', '.join(LANGUAGES)}")
    return Speller(name, financial)
