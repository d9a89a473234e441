"""The one answer that a response commits to: its last marked one, or else that of its closing statement."""

from typing import Final

from numunits.answers.finding.answer import CUT_OFF, NOT_MARKED, TAKEN_BACK, Answer
from numunits.answers.finding.closing import closing_answer, ends_in_the_air
from numunits.answers.finding.markers import cue_positions, marked_at, without_tags, without_thinking
from numunits.answers.finding.selection import Selector
from numunits.answers.finding.statements import (
    BOX,
    HASHES,
    PHRASE,
    TAG,
    Statement,
    sentence_before,
    sentence_from,
)
from numunits.answers.finding.value import CHOICE, TRUTH
from numunits.loading.pattern import Pattern, cased
from numunits.segments.sentences import Sentences

_MOST_MARKERS: Final = 24
_MOST_READ: Final = 24_000  # characters of statements, past which no earlier marker is tried
_NEAR: Final = 80
_DIGIT: Final = cased(r"\d")
_NAMING: Final = cased(r"[A-Za-z](?:_\{?\d\}?)?\s?=\s?$")
_INTERJECTIONS: Final = cased(r"[^\d=\u4e00-\u9fff]{0,160}+(?>[\u4e00-\u9fff]{1,3}+\W{0,4}+){0,1}+")
_FEW_WORDS: Final = cased(r"[\s.。*]*+(?:[A-Za-z]{1,7} ){0,2}")


def find_answer(selector: Selector, response: str, marked_only: bool = False) -> Answer:
    text = without_tags(selector.rules, without_thinking(selector.rules, response)).rstrip()
    if ">" in text[-12:]:
        tokens = selector.rules.pattern("answers.end-tokens").search(text, max(len(text) - _NEAR, 0))
        text = text if tokens is None else text[: tokens.start()]
    cues = cue_positions(selector.rules, text)
    search = MarkedSearch(selector, text, cues) if cues else None
    answer = None if search is None else search.answer()
    if answer is not None:
        return answer
    if marked_only:
        return Answer(None, [], NOT_MARKED)
    return closing_answer(selector, text, 0 if search is None else search.floor)


class MarkedSearch:
    """`index` is a place in `cues`, the offsets at which a marker may stand."""

    def __init__(self, selector: Selector, text: str, cues: list[int]) -> None:
        self.selector = selector
        self.reader = selector.reader
        self.rules = selector.rules
        self.text = text
        self.cues = cues
        self.floor = 0  # where the last box that gives no answer ends; the prose before it gives none either
        if len(cues) > 1:
            self._drop_next_question()

    def answer(self) -> Answer | None:
        loose: tuple[Answer, Statement, int] | None = None  # one in prose, which gives way to an earlier box
        read = 0
        for index in range(len(self.cues) - 1, max(len(self.cues) - _MOST_MARKERS, 0) - 1, -1):
            statement = marked_at(self.reader, self.text, self.cues[index]) if read < _MOST_READ else None
            if statement is None or (loose is not None and statement.kind >= PHRASE):
                continue
            if statement.is_unclosed or self._breaks_off(statement):
                return Answer(None, [], CUT_OFF)
            read += len(statement.text)
            answer = self._answer_of(statement, index)
            if answer is not None and statement.kind >= PHRASE and not answer.is_alone and index:
                loose = (answer, statement, index)
            elif answer is not None:
                return self._settled(answer, statement, index)
        return None if loose is None else self._settled(loose[0], loose[1], loose[2])

    def _drop_next_question(self) -> None:
        found = self.rules.pattern("answers.next-question").search(self.text, self.cues[0])
        if found is not None:
            before = [cue for cue in self.cues if cue < found.start()]
            if marked_at(self.reader, self.text, before[-1]) is not None:
                self.text, self.cues = self.text[: found.start()].rstrip(), before

    def _breaks_off(self, statement: Statement) -> bool:
        if statement.kind < HASHES or statement.after < len(self.text):
            return False
        return (not statement.text and statement.kind != HASHES) or ends_in_the_air(self.selector, self.text)

    def _answer_of(self, statement: Statement, index: int) -> Answer | None:
        if statement.kind == BOX:
            if index and self._is_part_of_phrase(statement, index):
                return None
            boxes = self._with_earlier_boxes(statement, index) if index else statement
            answer = None if self._is_denied(statement) else self.selector.answer_in(boxes)
            if answer is None and statement.text:
                self.floor = max(self.floor, statement.after)
            return answer
        if statement.kind == TAG:
            return self._in_tag(statement)
        if statement.start < self.floor <= statement.after and self.selector.wanted.kind != CHOICE:
            return None
        if statement.kind == PHRASE and self._is_supposed(statement, index):
            return None
        answer = self.selector.answer_in(statement)
        if answer is not None and not answer.is_alone and statement.kind != PHRASE:
            is_working = not answer.is_direct or "=" in statement.text
            if is_working and _DIGIT.search(self.text, statement.after):
                return None  # a heading, or a label on the whole working
        return answer

    def _is_denied(self, box: Statement) -> bool:
        if self.rules.pattern("answers.denied-box").search(self.text, max(box.marker - 32, 0), box.marker):
            return True
        return (
            box.after + 2 < len(self.text)
            and self.rules.pattern("values.disowned").match(self.text, box.after) is not None
        )

    def _is_part_of_phrase(self, box: Statement, index: int) -> bool:
        r"""In "the answer is 2 × \boxed{15}", the phrase marks the answer."""
        cue = self.cues[index - 1]
        phrase = marked_at(self.reader, self.text, cue) if box.marker - cue < _NEAR else None
        if phrase is None or phrase.kind < PHRASE or not phrase.start <= box.marker < phrase.end:
            return False
        around = f"{self.text[phrase.start : box.marker]}□{self.text[box.after : phrase.end]}"
        return self.rules.pattern("answers.around-box").match(around) is not None

    def _in_tag(self, statement: Statement) -> Answer | None:
        if len(Sentences(statement.text, self.rules).bounds()) <= 2:
            return self.selector.answer_in(statement)
        answer = closing_answer(self.selector, self.text[: statement.end], statement.start)
        return answer if answer.values else self.selector.answer_in(statement)

    def _is_supposed(self, statement: Statement, index: int) -> bool:
        """Whether the phrase only wonders, or tries out another case after an earlier marker."""
        if self.rules.pattern("answers.wondering").search(self.text, max(statement.marker - 14, 0), statement.marker):
            return True
        if not index:
            return False
        lead = sentence_before(self.rules, self.text, max(statement.marker - _NEAR, 0), statement.marker)
        return lead is not None and self.rules.pattern("answers.supposing").search(lead.text) is not None

    def _with_earlier_boxes(self, box: Statement, index: int) -> Statement:
        """Boxes in a list are one statement, and so are as many boxes as the gold has values."""
        missing = self.selector.wanted.count - 1
        if missing > 0:
            last = self.selector.answer_in(box)
            missing += 1 - (1 if last is None else last.count())
        for cue in reversed(self.cues[max(index - _MOST_MARKERS, 0) : index]):
            earlier = marked_at(self.reader, self.text, cue) if self.text[cue] == "\\" else None
            if earlier is None or not earlier.text or earlier.after > box.marker:
                continue
            gap = self.text[earlier.after : box.marker]
            is_listed = self._lists(gap)
            if (missing <= 0 and not is_listed) or len(box.text) > _MOST_READ // 2:
                break
            joiner = gap.replace("$", "").strip(" ") if is_listed else ";"
            joiner = f" {joiner} " if joiner else " " if earlier.is_spliced else "; "
            joined = Statement(BOX, earlier.text + joiner + box.text, earlier.start, box.end)
            joined.marker, joined.after, joined.is_spliced = earlier.marker, box.after, True
            box, missing = joined, missing - 1
        return box

    def _lists(self, gap: str) -> bool:
        rules = self.rules
        if len(gap) > _NEAR or rules.pattern("answers.retraction").search(gap):
            return False
        if rules.pattern("answers.correction").search(gap + "0"):
            return False
        bare = _NAMING.sub("", gap)
        return bool(rules.pattern("values.list").match(bare) or rules.pattern("values.alternative").match(bare))

    def _settled(self, answer: Answer, statement: Statement, index: int) -> Answer:
        """What is left of `answer` once the marker before it, and the words after it, have been heard."""
        text, rules = self.text, self.rules
        if index and statement.kind != BOX:
            self._note_rival(answer, self._just_before(statement, index))
        if answer.is_alone and answer.span()[1] + 2 >= len(text):
            return answer
        start = statement.start if statement.kind >= HASHES else statement.after
        start = max(start, answer.span()[1]) if answer.values[0].kind == TRUTH else start  # "No" takes nothing back
        corrected = _last_end(rules.pattern("answers.correction"), text, start)
        retracted = self._retraction_end(start, answer.span()[1])
        if corrected and corrected >= retracted:
            better = self.selector.answer_in(sentence_from(rules, text, corrected, PHRASE))
            if better is not None and (retracted or better.values[0].opens == better.values[0].start):
                return better
        if retracted:
            better = closing_answer(self.selector, text, retracted)
            return better if better.values else Answer(None, [], TAKEN_BACK)
        offer = rules.pattern("answers.afterthought").match(text[statement.after : statement.after + _NEAR])
        if offer is not None:
            self._note_rival(answer, sentence_from(rules, text, statement.after + offer.end(), PHRASE))
        return answer

    def _retraction_end(self, start: int, answer_end: int) -> int:
        """Where the answer is last taken back, or 0. "That is wrong" after another value speaks of that value."""
        end = 0
        for found in self.rules.pattern("answers.retraction").finditer(self.text, start):
            points = self.rules.pattern("answers.pointing").match(found.group()) is not None
            if not points or _INTERJECTIONS.fullmatch(self.text, answer_end, max(found.start(), answer_end)):
                end = found.end()
        return (
            0
            if end
            and self.rules.pattern("claims.confirmation").search(self.text, end, end + _NEAR)
            and not _DIGIT.search(self.text, end)
            else end
        )

    def _just_before(self, statement: Statement, index: int) -> Statement | None:
        """The statement of a like marker that stands straight before this one, or that this one is an "or" to."""
        earlier: Statement | None = None
        for cue in reversed(self.cues[max(index - 3, 0) : index]):
            earlier = earlier or marked_at(self.reader, self.text, cue)
        if earlier is None or earlier.kind != statement.kind or statement.marker - earlier.after > _NEAR:
            return None
        if earlier.after > statement.marker:  # both in one sentence
            earlier.text = self.text[earlier.start : statement.marker]
            return earlier if self.rules.pattern("answers.maybe").search(earlier.text) else None
        gap = self.text[earlier.after : statement.marker]
        if self.rules.pattern("answers.afterthought").match(gap):
            return earlier
        return (
            earlier if _FEW_WORDS.fullmatch(gap) and not self.rules.pattern("answers.restating").search(gap) else None
        )

    def _note_rival(self, answer: Answer, statement: Statement | None) -> None:
        rival = None if statement is None else self.selector.answer_in(statement)
        if rival is not None and rival.is_direct:
            answer.note_rival(rival)


def _last_end(pattern: Pattern, text: str, start: int) -> int:
    end = 0
    for found in pattern.finditer(text, start):
        end = found.end()
    return end
