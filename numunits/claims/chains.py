"""The links of each formula, and those that join it to the formula before: continuations and restated names."""

from numunits.claims import link as made
from numunits.claims.link import Link
from numunits.claims.sentences import are_alike_quantities
from numunits.expressions import tree
from numunits.expressions.formula import Formula, Side
from numunits.expressions.lexing.token import LETTER, OPERATOR, WORDS, Token
from numunits.expressions.tree import Node

_REMEMBERED_SIDES = 8


class Chains:
    """Takes the formulas of a solution in order."""

    def __init__(self) -> None:
        self.previous: Formula | None = None  # the last formula, even a lone number
        self.chain: list[Side] = []  # the latest chain of relations, which later lines may extend
        self.chain_end: Formula | None = None
        self.interrupted = False  # a step of plain prose has passed since `previous`

    def links_of(self, formula: Formula) -> list[Link]:
        sides = formula.sides
        previous, self.previous = self.previous, formula
        apart, self.interrupted = formula.after_prose or self.interrupted, False
        if previous is not None and _ends_unfinished(previous):
            formula.loose_start = True
        joint = None if formula.is_note or previous is None else self._joint(formula, previous, apart)
        if joint is None and not formula.relations:
            return []
        chain = sides
        if joint is not None and joint.made_by == made.CONTINUED:
            chain = (
                self.chain[:1] + self.chain[1:][-_REMEMBERED_SIDES:] if joint.left in self.chain[-1:] else [joint.left]
            ) + sides
            joint.chain, joint.position = chain, len(chain) - len(sides) - 1
        links = [] if joint is None else [joint]
        for index, relation in enumerate(formula.relations):
            link = Link(sides[index], relation.meaning, sides[index + 1], formula, _made_by(relation))
            link.chain, link.position = chain, len(chain) - len(sides) + index
            links.append(link)
        if not formula.is_note:
            self.chain, self.chain_end = chain, formula
        return links

    def _joint(self, formula: Formula, previous: Formula, apart: bool) -> Link | None:
        relation = formula.opening or (None if apart else previous.closing)
        if relation is not None:
            source = self.chain_end if apart and self.chain_end is not None and not previous.relations else previous
            link = Link(source.sides[-1], relation.meaning, formula.sides[0], formula, made.CONTINUED)
            if apart or source is not previous or source.loose_end or (source.loose_start and not source.relations):
                link.doubt = "it is not clear what this line continues"
            elif source.lead is not None and not source.relations:
                link.doubt = "it is not clear where the expression starts"
            return link
        if not formula.relations or formula.relations[0].meaning not in ("=", "≈") or not self.chain:
            return None
        name, earlier = name_of(formula.sides[0]), self.chain_end
        if not name or earlier is None or name != name_of(self.chain[0]) or not _is_unevaluated(self.chain[-1]):
            return None
        if any(each.meaning not in ("=", "≈") for each in earlier.relations) or earlier.loose_end or earlier.modulus:
            return None
        link = Link(self.chain[-1], formula.relations[0].meaning, formula.sides[1], formula, made.RESTATED)
        link.chain, link.earlier = [link.left, *formula.sides[1:]], earlier
        return link


def name_of(side: Side) -> str:
    """The name that `side` consists of, or "" if it is anything more."""
    tokens = side.tokens
    if len(tokens) > 2 or (tokens[-1].kind != WORDS and tokens[-1].kind != LETTER):
        return ""
    node = side.node
    return node.name if node is not None and node.kind == tree.NAME else ""


def _is_unevaluated(side: Side) -> bool:
    node = side.node
    if node is None or node.kind == tree.NAME or tree.is_number(node):
        return False
    if not tree.is_literal(node):
        return True
    fraction = tree.unsigned(node)
    return fraction.name == "fraction" and _is_reducible(fraction)


def _is_reducible(fraction: Node) -> bool:
    top, bottom = tree.unsigned(fraction.args[0]).value, fraction.args[1].value
    return bottom != 0 and (top / bottom).denominator != bottom


def _ends_unfinished(formula: Formula) -> bool:
    return formula.sides[-1].tokens[-1].kind == OPERATOR and formula.after is None


def _made_by(relation: Token) -> str:
    return made.WEAK if relation.weak else made.WORDS if relation.worded else made.SIGN


def equates(link: Link, left: Node, right: Node) -> bool:
    """Whether a link by "is" or 是 is meant as an equation at all: "3 + 4 is 7", but not "3 apples is $2"."""
    if not tree.is_literal(left):
        return True
    if left.holds & right.holds & tree.HAS_UNIT:
        return are_alike_quantities(link.left, link.right)
    if not tree.is_literal(right):
        return not left.holds & (tree.HAS_UNIT | tree.HAS_LABEL)
    return is_respelling(left, right) and min(left.value, right.value) > 20


def is_respelling(left: Node, right: Node) -> bool:
    """Whether one bare number is given in two scripts, such as words and digits."""
    first, second = tree.unsigned(left).measure, tree.unsigned(right).measure
    if first is None or second is None or first.readings or second.readings:
        return False
    return first.parts[0].numeral.script != second.parts[0].numeral.script
