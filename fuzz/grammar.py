"""Text made from grammar.toml, and from the words of the project's own tables and rules."""

import re
import tomllib
from functools import cache
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[1]
KEY = re.compile("«([a-z_]+)»")
MAX_DEPTH = 7


def words_of(folder: str) -> list[str]:
    """Every short entry in a folder of tables, in the first form that its shorthand allows."""
    paths = sorted((ROOT / "tables" / folder).glob("*.tsv"))
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    words = {re.sub(r"\(s\)|,[^}]*|[{}?]", "", word) for line in lines for word in re.split(r"[\t|]", line)}
    return sorted(word for word in words if 0 < len(word) < 20)


def rule_texts(*fields: str) -> list[str]:
    books = [tomllib.loads(path.read_text("utf-8")) for path in sorted((ROOT / "rules").glob("*.toml"))]
    return [text for book in books for rule in book.values() for field in fields for text in rule.get(field, ())]


@cache
def productions() -> dict[str, list[list[str]]]:
    """Each alternative is split so that its keys stand at the odd places."""
    rules = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))
    rules["any_unit"] = words_of("spellings")
    rules["notation"] = words_of("notation") + words_of("numerals")
    rules["phrase"] = rule_texts("phrases")
    rules["surrogate"] = ["\ud800", "\udfff"]
    return {key: [KEY.split(alternative) for alternative in alternatives] for key, alternatives in rules.items()}


class Writer:
    """Writes the texts of one input. They share some numbers, so that a step can build on an earlier one."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self._numbers = [self._digits(), self._digits()]
        self._computed = {"digits": self._digits, "again": self._again, "calculation": self._calculation}

    def write(self, key: str, depth: int = 0) -> str:
        if key in self._computed:
            return self._computed[key]()
        alternatives = productions()[key]
        parts = self.chance.choice(alternatives) if depth < MAX_DEPTH else alternatives[0]
        return "".join([self.write(part, depth + 1) if place % 2 else part for place, part in enumerate(parts)])

    def _digits(self) -> str:
        return str(self.chance.randrange(10 ** self.chance.choice((1, 2, 2, 3, 4, 7))))

    def _again(self) -> str:
        return self.chance.choice(self._numbers)

    def _calculation(self) -> str:
        left, right = int(self._again()), self.chance.randrange(1, 20)
        sign, result = self.chance.choice((("+", left + right), ("-", left - right), ("×", left * right)))
        self._numbers.append(str(result))
        return f"{left} {sign} {right} = {result}"
