"""The words of generated text, from tables/generators/wording.tsv."""

from functools import lru_cache
from typing import Final

from numunits.loading.folders import Folders
from numunits.loading.table import load_table

LANGUAGES: Final = ("en", "zh")


class Wording:
    def __init__(self, folders: Folders, lang: str) -> None:
        self.lang = lang
        self._texts = {
            row.text("role"): row.get(lang).replace("␣", " ")
            for row in load_table(folders, "generators/wording")
            if row.get(lang)
        }
        self.space = self.say("space")

    def say(self, role: str, filling: str = "") -> str:
        """The text of a role, or "" where the language has none. Other braces, as in \\boxed{…}, stay as they are."""
        text = self._texts.get(role, "")
        return text.replace("{}", filling) if filling else text


@lru_cache(maxsize=32)
def wording_for(folders: Folders, lang: str) -> Wording:
    return Wording(folders, lang)
