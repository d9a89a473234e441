"""The kinds of word in a numeral. They are small integers because the readers compare them for every word."""

from typing import Final

OTHER: Final = 0  # no part of a numeral
FIGURE: Final = 1  # digits among words: the 3 of "3 hundred"

# English, as tables/numerals/english.tsv explains them
SMALL: Final = 2
TENS: Final = 3
HUNDRED: Final = 4
SCALE: Final = 5
GROUP: Final = 6
HALF: Final = 7
QUARTER: Final = 8
OH: Final = 9
ARTICLE: Final = 10
AND: Final = 11
OF: Final = 12
POINT: Final = 13
OVER: Final = 14
MINUS: Final = 15
PERCENT: Final = 16
PER: Final = 17
SUFFIX: Final = 18
SHORT: Final = 19

# Chinese, as tables/numerals/chinese.tsv explains them
LING: Final = 20
DIGIT: Final = 21
PAIR: Final = 22
SPOKEN: Final = 23
PLACE: Final = 24
SCORE: Final = 25
MYRIAD: Final = 26
BAN: Final = 27
DOZEN: Final = 28
DIAN: Final = 29
FEN: Final = 30
ZHI: Final = 31
YOU: Final = 32
FU: Final = 33
DISCOUNT: Final = 34
TENTHS: Final = 35

BY_NAME: Final = {
    "small": SMALL,
    "tens": TENS,
    "hundred": HUNDRED,
    "scale": SCALE,
    "group": GROUP,
    "half": HALF,
    "quarter": QUARTER,
    "oh": OH,
    "article": ARTICLE,
    "and": AND,
    "of": OF,
    "point": POINT,
    "over": OVER,
    "minus": MINUS,
    "percent": PERCENT,
    "per": PER,
    "suffix": SUFFIX,
    "short": SHORT,
    "zero": LING,
    "digit": DIGIT,
    "pair": PAIR,
    "spoken": SPOKEN,
    "place": PLACE,
    "score": SCORE,
    "myriad": MYRIAD,
    "ban": BAN,
    "dozen": DOZEN,
    "dian": DIAN,
    "fen": FEN,
    "zhi": ZHI,
    "you": YOU,
    "fu": FU,
    "discount": DISCOUNT,
    "tenths": TENTHS,
}
