"""The one answer that a response commits to: its last marked one, or else that of its closing statement."""

import re
from typing import Final

from numunits.answers.equality import are_alike
from numunits.answers.finding.selection import Answer, Selector
from numunits.answers.finding.statements import (
    BOX,
    CLOSING,
    HASHES,
    LABEL,
    PHRASE,
    TAG,
    Statement,
    cue_positions,
    marked_at,
    sentence_before,
    sentence_from,
    with_lines_above,
    without_thinking,
)
from numunits.answers.finding.value import CHOICE, NUMBER, UNREAD

CUT_OFF: Final = "the response is cut off before it gives an answer"
TAKEN_BACK: Final = "the response takes its answer back and gives no other"
NOT_FOUND: Final = "the response states no answer"
NOT_MARKED: Final = "the response does not mark an answer"

_MOST_MARKERS: Final = 24
_MOST_SENTENCES: Final = 12
_NEAR: Final = 80
_ENDINGS: Final = " \t\r\n.。!！"
_CONTENT: Final = re.compile(r"[^\W_]")
_DIGIT: Final = re.compile(r"\d")
_SPECIAL_TOKEN: Final = re.compile(r"(?:\s*+(?:<\|\w{1,30}\|>|</s>|<eos>|<pad>))++$")
_NAMING: Final = re.compile(r"[A-Za-z](?:_\{?\d\}?)?\s?=\s?$")
_LEAD: Final = re.compile(r"[\s.。*]*+(?:[A-Za-z]{1,7} ){0,2}")


def find_answer(selector: Selector, response: str, marked_only: bool = False) -> Answer:
    text = without_thinking(selector.rules, response).rstrip()
    if text.endswith(">"):
        token = _SPECIAL_TOKEN.search(text, max(len(text) - _NEAR, 0))
        text = text if token is None else text[: token.start()]
    search = Search(selector, text)
    answer = search.marked()
    if answer is not None:
        return answer
    return Answer(None, [], NOT_MARKED) if marked_only else search.closing(0)


class Search:
    def __init__(self, selector: Selector, text: str) -> None:
        self.selector = selector
        self.reader = selector.reader
        self.rules = selector.rules
        self.text = text
        self.cues = cue_positions(self.rules, text)
        if len(self.cues) > 1:
            self._drop_next_question()

    def marked(self) -> Answer | None:
        held: Answer | None = None  # one in loose prose, which gives way to an earlier box
        for index in range(len(self.cues) - 1, max(len(self.cues) - _MOST_MARKERS, 0) - 1, -1):
            statement = marked_at(self.reader, self.text, self.cues[index])
            if statement is None or (held is not None and statement.kind >= PHRASE):
                continue
            if statement.is_unclosed or (statement.kind != BOX and self._breaks_off(statement)):
                return Answer(None, [], CUT_OFF)
            answer = self._answer_of(statement, index)
            if answer is not None and statement.kind >= PHRASE and not answer.is_direct and index:
                held = answer
            elif answer is not None:
                return self._after_second_thoughts(answer, statement, index)
        return held if held is None or held.statement is None else self._after_second_thoughts(held, held.statement, 0)

    def closing(self, floor: int) -> Answer:
        """The answer of the last sentence after `floor` that has one."""
        text = self.text
        if self._ends_in_the_air():
            return Answer(None, [], CUT_OFF)
        end = len(text.rstrip(_ENDINGS))
        held: Answer | None = None
        for _ in range(_MOST_SENTENCES):
            statement = sentence_before(self.rules, text, floor, end) if end > floor else None
            if statement is None:
                break
            answer = None if self._is_no_statement(statement) else self._closing_answer(statement, floor)
            if answer is not None and not self._is_aside(answer):
                return self._unless_guessing(answer, statement, floor)
            if answer is None and held is None:
                if self.rules.pattern("answers.more-to-do").search(statement.text):
                    return Answer(None, [], CUT_OFF)
                if self.rules.pattern("answers.retraction").search(statement.text):
                    return Answer(None, [], TAKEN_BACK)
            held = held or answer
            end = statement.marker
            while end > floor and text[end - 1] in _ENDINGS:
                end -= 1
        return held or Answer(None, [], NOT_FOUND)

    def _drop_next_question(self) -> None:
        found = self.rules.pattern("answers.next-question").search(self.text, self.cues[0])
        if found is not None:
            before = [cue for cue in self.cues if cue < found.start()]
            if marked_at(self.reader, self.text, before[-1]) is not None:
                self.text, self.cues = self.text[: found.start()].rstrip(), before

    def _breaks_off(self, statement: Statement) -> bool:
        if statement.kind == TAG or statement.after < len(self.text):
            return False
        return (not statement.text and statement.kind != HASHES) or self._ends_in_the_air()

    def _ends_in_the_air(self) -> bool:
        text = self.text
        if not text or text[-1].isdigit() or text[-1] in _ENDINGS:
            return False
        return self.rules.pattern("answers.cut-off").search(text, max(len(text) - 10, 0)) is not None

    def _answer_of(self, statement: Statement, index: int) -> Answer | None:
        text = self.text
        if statement.kind == BOX and index:
            statement = self._with_earlier_boxes(statement, index)
        elif statement.kind == PHRASE and index and self._is_supposed(statement):
            return None
        answer = self.selector.answer_in(statement)
        if statement.kind == TAG and (answer is None or len(statement.text) > _NEAR):
            inner = Search(self.selector, " " * statement.start + statement.text).closing(statement.start)
            return inner if inner.values or answer is not None else answer
        if answer is None or statement.kind < HASHES:
            return answer
        is_alone = answer.is_direct and answer.values[0].opens == answer.values[0].start
        if not is_alone and statement.kind != PHRASE and _DIGIT.search(text, statement.after):
            return None  # a heading, or a label on the whole working
        return answer

    def _is_supposed(self, statement: Statement) -> bool:
        lead = sentence_before(self.rules, self.text, max(statement.marker - _NEAR, 0), statement.marker)
        return lead is not None and self.rules.pattern("answers.supposing").search(lead.text) is not None

    def _with_earlier_boxes(self, box: Statement, index: int) -> Statement:
        """Boxes in a list are one statement, and so are as many boxes as the gold has values."""
        missing = self.selector.wanted.count - 1
        if missing > 0:
            last = self.selector.answer_in(box)
            missing += 1 - (1 if last is None else len(last.values))
        for cue in reversed(self.cues[max(index - _MOST_MARKERS, 0) : index]):
            earlier = marked_at(self.reader, self.text, cue) if self.text[cue] == "\\" else None
            if earlier is None or not earlier.text or earlier.after > box.marker:
                continue
            gap = self.text[earlier.after : box.marker]
            gap = gap if self._joins(gap) else "; " if missing > 0 else ""
            if not gap and earlier.after < box.marker:
                break
            gap = " " if earlier.is_spliced and not gap.strip(" $") else gap.replace("$", "").strip(" ") or ";"
            joined = Statement(BOX, f"{earlier.text} {gap} {box.text}".replace("   ", " "), earlier.start, box.end)
            joined.marker, joined.after, joined.is_spliced = earlier.marker, box.after, True
            box, missing = joined, missing - 1
        return box

    def _joins(self, gap: str) -> bool:
        if len(gap) > _NEAR or self.rules.pattern("answers.retraction").search(gap):
            return False
        if self.rules.pattern("answers.correction").search(gap + "0"):
            return False
        bare = _NAMING.sub("", gap)
        return bool(
            self.rules.pattern("values.list").match(bare) or self.rules.pattern("values.alternative").match(bare)
        )

    def _after_second_thoughts(self, answer: Answer, statement: Statement, index: int) -> Answer:
        """What is left of `answer` once the words after it, and the marker before it, have been heard."""
        if index and statement.kind != BOX:
            self._note_rival(answer, self._just_before(statement, index))
        text, rules = self.text, self.rules
        start = statement.start if statement.kind >= HASHES else statement.after
        if not answer.values or (answer.span()[1] + 2 >= len(text) and not answer.values[0].start):
            return answer
        if not _CONTENT.search(text, min(answer.span()[1], statement.start + 12)):
            return answer
        corrected = _last_end(rules.pattern("answers.correction"), text, start)
        retracted = _last_end(rules.pattern("answers.retraction"), text, start)
        if corrected and corrected >= retracted:
            better = self.selector.answer_in(sentence_from(rules, text, corrected, PHRASE))
            if better is not None and (retracted or better.values[0].opens == better.values[0].start):
                return better
        if retracted:
            better = self.closing(retracted)
            return better if better.values else Answer(None, [], TAKEN_BACK)
        offer = rules.pattern("answers.afterthought").match(text[statement.after : statement.after + _NEAR])
        if offer is not None:
            self._note_rival(answer, sentence_from(rules, text, statement.after + offer.end(), PHRASE))
        return answer

    def _just_before(self, statement: Statement, index: int) -> Statement | None:
        """The statement of a like marker that stands straight before this one, or that this one is an "or" to."""
        earlier = marked_at(self.reader, self.text, self.cues[index - 1])
        if earlier is None or earlier.kind != statement.kind or statement.marker - earlier.after > _NEAR:
            return None
        if earlier.after > statement.marker:  # both in one sentence
            earlier.text = self.text[earlier.start : statement.marker]
            return earlier if self.rules.pattern("answers.maybe").search(earlier.text) else None
        gap = self.text[earlier.after : statement.marker]
        if self.rules.pattern("answers.afterthought").match(gap):
            return earlier
        is_restated = self.rules.pattern("answers.restating").search(gap) is not None
        return earlier if _LEAD.fullmatch(gap) and not is_restated else None

    def _note_rival(self, answer: Answer, statement: Statement | None) -> None:
        rival = None if statement is None else self.selector.answer_in(statement)
        if rival is not None and rival.is_direct and len(rival.values) == len(answer.values) == 1:
            answer.is_several |= not are_alike(rival.values[0], answer.values[0], True)

    def _is_no_statement(self, statement: Statement) -> bool:
        """Whether it asks, or is copied from the question."""
        if self.text[statement.after : statement.after + 1] in ("?", "？"):
            return True
        question = self.selector.question.text
        return (
            len(statement.text) > 8
            and statement.text in question
            and len(statement.text) * 4 > len(statement.text.strip("0123456789")) > 8
        )

    def _closing_answer(self, statement: Statement, floor: int) -> Answer | None:
        return self.selector.answer_in(with_lines_above(self.text, floor, statement))

    def _is_aside(self, answer: Answer) -> bool:
        """Whether it only checks the answer, or recalls a conversion factor."""
        statement, value = answer.statement, answer.values[-1]
        if statement is None or not statement.marker or value.kind == CHOICE:
            return False
        if value.kind == UNREAD and self.selector.wanted.kind == NUMBER:
            return False
        if self.rules.pattern("answers.checking").match(statement.text):
            return True
        if value.script != "digits" and value.number == 1 and len(statement.text) > 8:
            return True
        return self.rules.pattern("answers.unit-fact").search(statement.text[: value.start][-_NEAR:]) is not None

    def _unless_guessing(self, answer: Answer, statement: Statement, floor: int) -> Answer:
        """In "It is 12. Or maybe 15." neither is the answer."""
        if statement.marker > floor and answer.statement is not None and answer.statement.kind == CLOSING:
            if self.rules.pattern("answers.afterthought").match(statement.text):
                earlier = sentence_before(self.rules, self.text, floor, statement.marker)
                rival = None if earlier is None else self.selector.answer_in(earlier)
                if rival is not None and len(rival.values) == len(answer.values) == 1:
                    answer.is_several |= not are_alike(rival.values[0], answer.values[0], True)
        return answer


def _last_end(pattern: re.Pattern[str], text: str, start: int) -> int:
    end = 0
    for found in pattern.finditer(text, start):
        end = found.end()
    return end
