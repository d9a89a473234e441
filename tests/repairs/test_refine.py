import json
import pickle

import pytest

import numunits as nu
from numunits.repairs.refine import feedback_for, refine, retry_prompt


def model(*replies):
    waiting = iter(replies)
    return lambda prompt: next(waiting)


def test_it_stops_at_the_first_response_with_no_error():
    result = refine(model("23 × 47 = 1071", "23 × 47 = 1081", "unused"), "What is 23 × 47?")
    assert (result.text, result.report.verdict, result.attempts) == ("23 × 47 = 1081", "ok", 2)
    first, second = [attempt.prompt for attempt in result.history]
    assert first == "What is 23 × 47?"
    assert second.startswith(first)
    assert "23 × 47 is 1081, not 1071" in second
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result.to_dict()))["attempts"] == 2


def test_it_gives_the_last_response_when_attempts_run_out():
    result = refine(model("1 + 1 = 3", "1 + 1 = 4"), "Add them.", max_attempts=2)
    assert (result.text, result.report.verdict, result.attempts) == ("1 + 1 = 4", "wrong", 2)


def test_an_unchecked_response_is_not_asked_for_again():
    assert refine(model("It is blue."), "What colour is it?").attempts == 1


def test_feedback_is_in_the_language_of_the_question():
    prompt = retry_prompt("三千克是多少克？", "3千克=300克", nu.verify("3千克=300克"))
    assert "第1步的“3千克=300克”有误。单位换算不对。“3千克”应为3000克，而不是“300克”。" in prompt


def test_feedback_names_only_the_first_error():
    feedback = feedback_for(nu.verify("1 + 1 = 2\n2 + 2 = 5\n3 + 3 = 7"))
    assert feedback == 'Step 2 has an error in "2 + 2 = 5". Reason: 2 + 2 is 4, not 5.'
    assert feedback_for(nu.verify("1 + 1 = 2")) == ""


def test_braces_in_a_response_stay_text():
    response = "{feedback} {question}. So 1 + 1 = 3"
    assert response in retry_prompt("Add.", response, nu.verify(response))


def test_a_folder_can_reword_the_prompt(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "feedback.tsv").write_text("key\ten\nretry\tAgain: {question}\n", encoding="utf-8")
    result = refine(model("1 + 1 = 3", "1 + 1 = 2"), "Add.", data_dir=tmp_path)
    assert result.history[1].prompt == "Again: Add."


def test_bad_options_fail_before_the_model_is_called():
    with pytest.raises(ValueError, match="max_attempts"):
        refine(model(), "Add.", max_attempts=0)
    with pytest.raises(ValueError, match="atlantis"):
        refine(model(), "Add.", system="atlantis")
    with pytest.raises(ValueError, match="unknown language"):
        feedback_for(nu.verify("1 + 1 = 3"), "fr")


def test_a_model_must_return_text():
    with pytest.raises(TypeError, match="what generate returns"):
        refine(model(None), "Add.")
