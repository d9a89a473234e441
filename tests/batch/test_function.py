import pickle

import pytest

from numunits.batch.function import BatchFunction


def test_keys_and_types_are_the_same_whatever_a_batch_holds():
    function = pickle.loads(pickle.dumps(BatchFunction("verify")))
    results = [function({"response": [value]}) for value in ("1 + 1 = 2", "10^20 + 1 = 5", None, {"odd": 1})]
    shapes = [{name: type(column[0]) for name, column in batch.items() if name != "response"} for batch in results]
    assert all(shape == shapes[0] for shape in shapes)
    assert set(shapes[0].values()) == {str, int, bool}
    assert results[1]["nu_expected"] == [str(10**20 + 1)]
    assert "expected text" in results[3]["nu_error"][0]
    assert function({"response": []}).keys() == results[0].keys()


def test_numpy_arrays_are_accepted_and_kept():
    numpy = pytest.importorskip("numpy")
    chat = numpy.empty(2, object)
    chat[0] = chat[1] = numpy.array([{"role": "assistant", "content": "47.28 m"}])
    batch = {"said": chat, "gold": numpy.array([47.28, 5], numpy.float32), "id": numpy.arange(2)}
    result = BatchFunction("grade", columns={"response": "said"})(batch)
    assert result["nu_correct"] == [True, False]
    assert result["id"] is batch["id"]


@pytest.mark.parametrize("arguments", [{"task": "check"}, {"task": "verify", "system": "mars"}])
def test_a_bad_option_fails_before_any_batch(arguments):
    with pytest.raises(ValueError, match="unknown"):
        BatchFunction(**arguments)


@pytest.mark.integration
def test_datasets_maps_it_in_two_processes():
    from datasets import Dataset

    rows = Dataset.from_dict({"response": ["no sums"] * 4 + ["1/3 + 1/3 = 1", "10^20 + 1 = 5"]})
    mapped = rows.map(BatchFunction("verify"), batched=True, batch_size=2, num_proc=2)
    assert list(mapped["nu_expected"]) == [""] * 4 + ["2/3", str(10**20 + 1)]
