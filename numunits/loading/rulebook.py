"""Rules: named phrase shapes in TOML files, each compiled when it is first used. See docs/extending.md."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final

from numunits.errors import TableError
from numunits.loading.folders import Folders
from numunits.loading.pattern import Pattern
from numunits.loading.rule_files import entries_of, topics_in

_REFERENCE: Final = re.compile(r"\{\{([^{}]*\.[a-z][a-z0-9-]*)\}\}")
_LOCAL_REFERENCE: Final = re.compile(r"\{\{([a-z][a-z0-9-]*)\}\}")
_NEVER: Final = "(?!)"


class Rule:
    """A rule's entries from every folder. Each pattern keeps the file and line that it came from."""

    def __init__(self) -> None:
        self.phrases: list[str] = []
        self.patterns: list[tuple[str, str]] = []
        self.accepts: list[str] = []
        self.rejects: list[str] = []
        self.formerly: list[str] = []  # retired names, under which a user's entries still reach it
        self.match_case = False
        self.is_extended = False  # a user has added to it, so no shortcut may assume what it matches


class Rulebook:
    """All rules, by `topic.rule`: the table `[rule]` of `rules/topic.toml`."""

    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self._topics: dict[str, dict[str, Rule]] = {}
        self._rules: dict[str, Rule] = {}
        self._joined: dict[str, Pattern] = {}
        self._apart: dict[str, list[Pattern]] = {}
        self._renamed: dict[str, list[str]] = {}
        if len(folders) > 1:
            self._add_user_rules()

    def pattern(self, name: str) -> Pattern:
        """One pattern for all of a rule's phrases and patterns."""
        found = self._joined.get(name)
        if found is None:
            found = self._joined[name] = Pattern(self.source(name), self.rule(name).match_case, name)
        return found

    def patterns(self, name: str) -> list[Pattern]:
        """A pattern for each entry, for rules whose entries use the same group names."""
        found = self._apart.get(name)
        if found is None:
            match_case = self.rule(name).match_case
            found = [Pattern(source, match_case, place) for source, place in self._entries(name, ())]
            self._apart[name] = found
        return found

    def phrases(self, name: str) -> list[str]:
        return self.rule(name).phrases

    def source(self, name: str, within: tuple[str, ...] = ()) -> str:
        """The rule as regular-expression text, with its `{{references}}` to other rules filled in."""
        return "|".join(f"(?:{source})" for source, _ in self._entries(name, within)) or _NEVER

    def rule(self, name: str) -> Rule:
        rule = self._rules.get(name)
        if rule is None:
            topic, _, key = name.rpartition(".")
            rule = self.topic(topic).get(key)
            if rule is None:
                raise TableError(f"rules/{topic}.toml has no rule [{key}]")
            self._rules[name] = rule
        return rule

    def topic(self, topic: str) -> dict[str, Rule]:
        rules = self._topics.get(topic)
        if rules is None:
            rules = {}
            for key, entry, place in entries_of(self.folders[0], topic):
                _add_entry(rules.setdefault(key, Rule()), entry, topic, place)
            self._topics[topic] = rules
        return rules

    def _add_user_rules(self) -> None:
        """They are compiled at once, so that a mistake shows on any text."""
        for topic in topics_in(self.folders[0]):
            for key, rule in self.topic(topic).items():
                for old in rule.formerly:
                    self._renamed.setdefault(old, []).append(f"{topic}.{key}")
        added: list[str] = []
        for folder in self.folders[1:]:
            for topic in topics_in(folder):
                for key, entry, place in entries_of(folder, topic):
                    for name in self._renamed.get(f"{topic}.{key}", [f"{topic}.{key}"]):
                        home, _, new_key = name.rpartition(".")
                        is_known = new_key in self.topic(home)
                        rule = self.topic(home).setdefault(new_key, Rule())
                        rule.is_extended = is_known
                        _add_entry(rule, entry, topic, place)
                        added.append(name)
        for name in added:
            for pattern in self.patterns(name):
                pattern.compiled()

    def _entries(self, name: str, within: tuple[str, ...]) -> list[tuple[str, str]]:
        rule = self.rule(name)
        entries = [(self._filled(source, place, (*within, name)), place) for source, place in rule.patterns]
        if rule.phrases:
            entries.append((phrase_source(rule.phrases), name))
        return entries

    def _filled(self, source: str, place: str, within: tuple[str, ...]) -> str:
        pieces = _REFERENCE.split(source)
        for index in range(1, len(pieces), 2):
            name = self._renamed.get(pieces[index], [pieces[index]])[0]
            topic, _, key = name.rpartition(".")
            if name in within or key not in self.topic(topic):
                raise TableError(f"{place}: the reference to {name} is circular or names no rule")
            pieces[index] = f"(?:{self.source(name, within)})"
        return "".join(pieces)


@lru_cache(maxsize=32)
def rulebook_for(folders: Folders) -> Rulebook:
    return Rulebook(folders)


def phrase_source(phrases: Iterable[str]) -> str:
    """Regular-expression text for literal phrases, longest first. A Latin phrase matches only as whole words."""
    latin: list[str] = []
    other: list[str] = []
    for phrase in sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase)):
        source = r"\s+".join(re.escape(word) for word in phrase.split())
        if _is_latin(phrase[-1]):
            source += "(?![A-Za-z])"
        (latin if _is_latin(phrase[0]) else other).append(source)
    if latin:
        other.append(f"(?<![A-Za-z])(?:{'|'.join(latin)})")
    return "|".join(other) or _NEVER


def _is_latin(char: str) -> bool:
    return char.isascii() and char.isalpha()


def _add_entry(rule: Rule, entry: dict[str, Any], topic: str, place: str) -> None:
    in_full = f"{{{{{topic}.\\1}}}}"
    patterns = [_LOCAL_REFERENCE.sub(in_full, each) if "{{" in each else each for each in entry.get("patterns", [])]
    rule.patterns[:0] = [(source, place) for source in patterns]  # a user's are tried first
    rule.phrases += entry.get("phrases", [])
    rule.accepts += entry.get("accepts", [])
    rule.rejects += entry.get("rejects", [])
    rule.formerly += entry.get("formerly", [])
    rule.match_case = entry.get("match-case", rule.match_case) is True
