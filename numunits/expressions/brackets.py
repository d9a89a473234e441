"""Pairing brackets, and noting what each pair holds, so that an aside can be told from a group."""

from numunits.expressions.lexing.token import CLOSE, LINE, OPEN, OPERATOR, RELATION, STOP, WORDS, Token


class Bracket:
    def __init__(self) -> None:
        self.close = -1  # the index of its closing token, if it has one
        self.has_relation = False
        self.has_words = False
        self.has_operator = False


def pair_brackets(tokens: list[Token]) -> dict[int, Bracket]:
    """Every bracket, by the index of its opening token. A pair never spans two sentences."""
    brackets: dict[int, Bracket] = {}
    unclosed: list[Bracket] = []
    for index, token in enumerate(tokens):
        kind = token.kind
        if kind == OPEN:
            brackets[index] = Bracket()
            unclosed.append(brackets[index])
        elif not unclosed:
            continue
        elif kind == CLOSE:
            unclosed.pop().close = index
        elif kind == RELATION:
            unclosed[-1].has_relation = True
        elif kind == WORDS:
            unclosed[-1].has_words = True
        elif kind == OPERATOR and token.meaning != "/":
            unclosed[-1].has_operator = True
        elif kind == LINE or (kind == STOP and index + 1 < len(tokens) and tokens[index + 1].kind != CLOSE):
            unclosed.clear()
    return brackets
